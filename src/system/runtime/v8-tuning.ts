// V8's flags hold for a whole process, so the extension, which shares its process, sets none.
// Each is set only when it is needed: from then on V8 refuses code that it compiled without it.
import v8 from 'node:v8';

/** The flags that undo what is set so far. Undefined where nothing may be set. */
let defaults: Set<string> | undefined;

/** For a program that has its process to itself. */
export function allowV8Tuning(): void {
  const flags = (defaults = new Set<string>());
  // The compiled code is cached on exit, for a process that starts with the defaults.
  process.prependOnceListener('exit', () => flags.forEach((flag) => v8.setFlagsFromString(flag)));
}

/**
 * V8 optimises as for a program that runs for hours, and spends a third of a first build's processor time
 * on that. This has it wait until code is far hotter, and do less to it.
 */
export function optimiseSparingly(): void {
  set('--no-turbo-inlining', '--turbo-inlining');
  // Later versions wait longer by themselves, and print an error for a flag that they do not know.
  if (!process.versions.node.startsWith('20.')) return;
  set('--interrupt-budget=700000', '--interrupt-budget=67584');
  set('--wasm-tiering-budget=100000000', '--wasm-tiering-budget=1800000');
}

/** For all WebAssembly that is compiled from now on. Node does not exit while V8 is optimising. */
export function stopOptimisingWasm(): void {
  set('--no-wasm-dynamic-tiering --no-wasm-tier-up', '--wasm-dynamic-tiering --wasm-tier-up');
}

/** For large areas. By default the heap may grow fourfold between collections. */
export function collectGarbageEarly(): void {
  set('--heap-growing-percent=50', '--heap-growing-percent=0');
}

function set(flags: string, undoing: string): void {
  if (!defaults || defaults.has(undoing)) return;
  defaults.add(undoing);
  v8.setFlagsFromString(flags);
}
