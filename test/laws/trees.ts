// Small source trees, the edits that histories make to them, and what their code says. None of it is the product's.
import path from 'node:path';

export type Tree = Readonly<Record<string, string>>;

/** Picks one of some items. A step's dice are part of the history, so that it can be shrunk and replayed. */
export type Pick = <T>(items: readonly T[]) => T;

export function dice(seed: number): Pick {
  let state = seed;
  return (items) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return items[(Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 12) % items.length];
  };
}

const PATHS = ['a.ts', 'c.ts', 'lib/b.ts', 'lib/b/index.ts', 'lib/d.ts', 'old/b.ts', 'old/d.ts'];
const NAMES = ['one', 'two', 'three', 'four'];
const FUNCTION = /^(export )?function (\w+)\((.*)\) \{\n(?: {2}.*\n)*\}\n/gm;

const declare = (name: string, body = `  return '${name}';\n`) => `export function ${name}() {\n${body}}\n`;
const alias = (folder: string) => `{ "compilerOptions": { "paths": { "@/*": ["./${folder}/*"] } } }\n`;

export const FIRST_TREE: Tree = {
  'a.ts': `import { two } from './lib/b';\n${declare('one', '  return two();\n')}`,
  'c.ts': `import { four } from '@/d';\n${declare('three', '  return four();\n')}${declare('one')}`,
  'lib/b.ts': declare('two') + declare('three'),
  'lib/d.ts': declare('four'),
  'tsconfig.json': alias('lib'),
  ...Object.fromEntries([0, 1, 2, 3].map((n) => [`still/s${n}.ts`, declare(`still${n}`)])),
};

export function listFunctions(text: string) {
  return [...text.matchAll(FUNCTION)].map(({ 0: code, 1: exported, 2: name, index }) => {
    const first = text.slice(0, index).split('\n').length;
    const lines = code.split('\n').length - 1;
    return { name, code, lineRange: [first, first + lines - 1], hasNode: Boolean(exported) || lines >= 10 };
  });
}

/** What a summary of this node speaks of: a function's code, or else the file's outline. */
export function readSubject(text: string, { id, type }: { id: string; type?: unknown }) {
  if (type === 'function')
    return listFunctions(text)
      .flatMap(({ name, code }) => (id.endsWith(`:${name}`) ? [code] : []))
      .sort()
      .join('');
  return [...new Set(text.match(/^(import|export|function|\{).*/gm))].sort().join('\n');
}

/** The files that a text's imports may lead to, whichever of them are there, and the one that says how. */
export function listImportable(file: string, text: string) {
  const stems = [...text.matchAll(/from '(.+)'/g)].flatMap(([, source]) =>
    source.startsWith('@')
      ? ['lib', 'old'].map((folder) => source.replace('@', folder))
      : [path.posix.join(file, '..', source)],
  );
  const config = stems.length > 0 ? ['tsconfig.json'] : [];
  return [...config, ...stems.flatMap((stem) => [`${stem}.ts`, `${stem}/index.ts`])];
}

const inFunction = (text: string, pick: Pick, edit: (code: string) => string) => {
  const { code = '' } = pick(listFunctions(text)) ?? {};
  return code ? text.replace(code, edit(code)) : text;
};

const REWRITES: Record<string, (text: string, pick: Pick, file: string) => string> = {
  comment: (text, pick) => pick([`// Note ${pick(NAMES)}.\n${text}`, `${text}// End.\n`]),
  body: (text, pick) =>
    inFunction(text, pick, (code) => code.replace(/return .*/, `return ${pick(NAMES)}();`)),
  grow: (text, pick) =>
    inFunction(text, pick, (code) =>
      code.includes('step') ? code.replaceAll('  step();\n', '') : code.replace('\n', `\n${STEPS}`),
    ),
  parameter: (text, pick) =>
    inFunction(text, pick, (code) => code.replace(/\(.*\) \{/, `(${pick(NAMES)}Value) {`)),
  visibility: (text, pick) =>
    inFunction(text, pick, (code) => (code.startsWith('export') ? code.slice(7) : `export ${code}`)),
  declare: (text, pick) =>
    text + declare(pick(NAMES.filter((name) => !text.includes(` ${name}(`))) ?? 'more'),
  undeclare: (text, pick) => inFunction(text, pick, () => ''),
  import: (text, pick, file) => {
    const stem = pick(['lib/b', 'lib/d', 'old/b', 'c']);
    const source = pick([`./${path.posix.relative(`/${file}/..`, `/${stem}`)}`, `@/${stem.at(-1)}`]);
    return `import { ${pick(NAMES)} } from '${source}';\n${text.replace(/^import .*\n/m, '')}`;
  },
};
const STEPS = '  step();\n'.repeat(8);

export const EDITS = [
  ...Object.keys(REWRITES),
  ...['create', 'delete', 'move', 'move and edit', 'copy', 'swap', 'alias', 'revert file', 'revert all'],
];

/** @param past The trees that there have been. */
export function editTree(tree: Tree, edit: string, pick: Pick, past: readonly Tree[]): Tree {
  const present = PATHS.filter((file) => file in tree);
  const [file = PATHS[0], other = PATHS[1]] = [pick(present), pick(present)];
  const vacant = pick(PATHS.filter((name) => !(name in tree))) ?? other;
  const text = tree[file] ?? declare('one');
  const rewrite = (how: string) => REWRITES[how](text, pick, file);
  const changes: Record<string, () => Record<string, string | undefined>> = {
    create: () => ({ [vacant]: declare(pick(NAMES), `  return ${pick([1, 2, 3])};\n`) }),
    delete: () => ({ [file]: undefined }),
    move: () => ({ [file]: undefined, [vacant]: text }),
    'move and edit': () => ({ [file]: undefined, [vacant]: rewrite(pick(Object.keys(REWRITES))) }),
    copy: () => ({ [pick([vacant, other])]: text }),
    swap: () => ({ [file]: tree[other], [other]: text }),
    alias: () => ({ 'tsconfig.json': alias(tree['tsconfig.json'].includes('lib') ? 'old' : 'lib') }),
    'revert file': () => Object.fromEntries([pick(PATHS)].map((name) => [name, pick(past)[name]])),
    'revert all': () => ({ ...Object.fromEntries(PATHS.map((name) => [name, undefined])), ...pick(past) }),
  };
  const edited = { ...tree, ...(changes[edit]?.() ?? { [file]: rewrite(edit) }) };
  return Object.fromEntries(Object.entries(edited).filter(([, content]) => content !== undefined));
}
