// V8's flags hold for a whole process, so the extension, which shares its process, sets none.
// Each is set only when it is needed: from then on V8 refuses code that it compiled without it.
import v8 from 'node:v8';

let isAllowed = false;

/** For a program that has its process to itself and ends soon. */
export function allowV8Tuning(): void {
  isAllowed = true;
}

/** For all WebAssembly that is compiled from now on. Node does not exit while V8 is optimising. */
export function stopOptimisingWasm(): void {
  set('--no-wasm-dynamic-tiering --no-wasm-tier-up');
}

/** By default the heap may grow fourfold between collections, and so holds several parsed graphs. */
export function collectGarbageEarly(): void {
  set('--heap-growing-percent=50');
}

function set(flags: string): void {
  if (isAllowed) v8.setFlagsFromString(flags);
}
