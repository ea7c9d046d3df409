// One generated TypeScript module: its text, its fingerprint, and its part of the graph.
import { hash } from 'node:crypto';
import path from 'node:path';

const NOUNS = [
  'account',
  'basket',
  'coupon',
  'delivery',
  'invoice',
  'ledger',
  'order',
  'parcel',
  'refund',
  'tariff',
];
const VERBS = ['load', 'merge', 'settle'];
const FILES_PER_FOLDER = NOUNS.length;

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const nounOf = (index) => NOUNS[index % NOUNS.length];
const typeOf = (index) => `${capital(nounOf(index))}${index}`;
const functionsOf = (index) => VERBS.map((verb) => `${verb}${typeOf(index)}`);
const importsOf = (index) =>
  [...new Set([index - 1, Math.floor(index / 3)])].filter((other) => other >= 0 && other !== index);

/** The module's path in its area. Folders hold ten files, and up to ten folders. */
export function modulePath(index) {
  const digits = [...String(Math.floor(index / FILES_PER_FOLDER))];
  return ['src', ...digits.map((digit) => `${NOUNS[digit]}s`), `${nounOf(index)}-${index}.ts`].join('/');
}

function specifier(index, other) {
  const relative = path.posix.relative(path.posix.dirname(modulePath(index)), modulePath(other));
  return relative.replace(/^(?!\.)/, './').replace(/\.ts$/, '');
}

/**
 * 2 to 4 KB of code, which calls into two other modules. Each revision after 0 changes a function's body, and in every other module its
 * parameters as well.
 */
export function moduleText(area, index, revision = 0) {
  const type = typeOf(index);
  const rule = (
    step,
  ) => `    if (row.amount > ${(index * 31 + step * 97) % 5000} && row.labels.includes('tier-${step}')) {
      totals.set(row.id, (totals.get(row.id) ?? 0) + Math.round(row.amount * 0.${step + 1}5));
    }`;
  const callees = (position) =>
    [[], importsOf(index).map((other) => functionsOf(other)[0]), [functionsOf(index)[0]]][position];
  const declare = (name, position) => {
    const edited = position === 0 && revision > 0;
    return `/** Sums the open ${nounOf(index)} rows of each owner, up to a limit. */
export async function ${name}(rows: ${type}[], limit: number${edited && index % 2 ? ', strict = false' : ''}): Promise<number[]> {
  const totals = new Map<string, number>();
${callees(position)
  .map((callee) => `  await ${callee}([], limit);\n`)
  .join('')}\
  for (const row of rows.filter(({ closed }) => !closed)) {
${Array.from({ length: 2 + ((index + position) % 5) }, (_, step) => rule(step)).join('\n')}
  }
  return [...totals.values()].sort((a, b) => b - a).slice(${edited ? revision : 0}, limit);
}`;
  };
  return `// Part of ${area}.
${importsOf(index)
  .map((other) => `import { ${functionsOf(other)[0]} } from '${specifier(index, other)}';`)
  .join('\n')}

interface ${type} {
  id: string;
  amount: number;
  labels: string[];
  closed?: boolean;
}

${functionsOf(index).map(declare).join('\n\n')}
`;
}

/** What the plugin records of the module: an entry of about 1 KB, 4 nodes and 9 edges. */
export function describeModule(index, text) {
  const file = modulePath(index);
  const lines = text.split('\n');
  const functions = functionsOf(index).map((name) => {
    const first = lines.findIndex((line) => line.includes(`function ${name}(`));
    return { name, id: `function:${file}:${name}`, lineRange: [first + 1, lines.indexOf('}', first) + 1] };
  });
  const node = ({ id, name, lineRange }) => ({
    id,
    type: id.split(':')[0],
    name,
    filePath: file,
    lineRange,
    summary: `${name} totals the open ${nounOf(index)} rows by owner, applies the tier rules and returns the largest sums first.`,
    tags: [nounOf(index), 'billing', 'service'],
    complexity: 'moderate',
  });
  const edge = (source, target, type) => ({ source, target, type, direction: 'forward', weight: 0.7 });
  const id = `file:${file}`;
  const imported = importsOf(index);
  return {
    id,
    entry: {
      filePath: file,
      contentHash: hash('sha256', text),
      functions: functions.map(({ name, lineRange: [first, last] }) => ({
        name,
        params: ['rows', 'limit'],
        exported: true,
        lineCount: last - first + 1,
      })),
      classes: [],
      imports: imported.map((other) => ({
        source: specifier(index, other),
        specifiers: [functionsOf(other)[0]],
      })),
      exports: functionsOf(index),
      totalLines: lines.length,
      hasStructuralAnalysis: true,
    },
    nodes: [{ id, name: path.posix.basename(file) }, ...functions].map(node),
    edges: [
      ...functions.flatMap((member) => [edge(id, member.id, 'contains'), edge(id, member.id, 'exports')]),
      ...imported.map((other) => edge(id, `file:${modulePath(other)}`, 'imports')),
      edge(functions[2].id, functions[0].id, 'calls'),
    ],
  };
}
