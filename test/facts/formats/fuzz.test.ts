// Seeded random input for the parsers that are our own, and for the readers around those that are not.
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { stringify } from 'smol-toml';
import { expect, it } from 'vitest';
import { parseType } from '../../../src/facts/links/resolve/type-text';
import { compareOutlines } from '../../../src/facts/outline/compare';
import { outlineFile } from '../../../src/facts/outline/outliner';
import { detailsOf, outlineOf } from '../outline/table';

const RUNS = { seed: 1, numRuns: 100 };
const name = fc.stringMatching(/^n_[a-z]{1,6}$/);
const names = fc.uniqueArray(name, { minLength: 1, maxLength: 4 });
const tables = fc.uniqueArray(fc.tuple(name, names), { selector: ([table]) => table, maxLength: 4 });
const noise = fc
  .array(fc.constantFrom(...`'"\`(){};#$é `, 'create table x', 'message X'))
  .map((parts) => parts.join(''));

it('gives one outline for a value in JSON, YAML and TOML', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.dictionary(name, tie('item'), { maxKeys: 3, noNullPrototype: true }),
    item: fc.oneof(
      { maxDepth: 4 },
      fc.string(),
      fc.boolean(),
      fc.integer(),
      fc.array(tie('item'), { maxLength: 3 }),
      tie('value'),
    ),
  }));
  return fc.assert(
    fc.asyncProperty(value, async (data) => {
      const json = await outlineOf('a.json', JSON.stringify(data));
      expect((await outlineOf('a.yml', dump(data))).entries).toEqual(json.entries);
      expect(compareOutlines(await outlineOf('a.toml', stringify(data)), json)).toEqual([]);
    }),
    RUNS,
  );
});

it.each([
  [
    'a.sql',
    '--',
    (table, columns) => `create table ${table} (\n${columns.map((c) => `${c} int`).join(',\n')}\n);`,
  ],
  [
    'a.proto',
    '//',
    (table, columns) =>
      `message ${table} {\n${columns.map((c, n) => `repeated M ${c} = ${n + 1};`).join('\n')}\n}`,
  ],
  ['a.gql', '#', (table, columns) => `type ${table} {\n${columns.map((c) => `${c}: Int`).join('\n')}\n}`],
])('finds what %s defines, whatever its comments hold', (file, marker, write) =>
  fc.assert(
    fc.asyncProperty(tables, noise, async (defined, comment) => {
      const text = defined.map(([table, columns]) => write(table, columns)).join('\n');
      const { definitions } = await outlineOf(
        file,
        text.replaceAll('\n', () => ` ${marker} ${comment}\n`),
      );
      expect(definitions).toEqual((await outlineOf(file, text)).definitions);
      expect(
        definitions.map(({ name, parts }) => [name, parts.map((part) => /n_\w+/.exec(part)?.[0])]),
      ).toEqual(defined);
    }),
    RUNS,
  ),
);

it("finds a component's script among any markup", () => {
  const markup = fc.array(
    fc.constantFrom(
      '<p a=">">',
      '</p>',
      '\n',
      '{{ a }}',
      '<!-- <script>function g() {}</script> -->',
      '<scripts>',
    ),
  );
  return fc.assert(
    fc.asyncProperty(markup, name, async (parts, declared) => {
      const before = parts.join('');
      const { declarations } = await outlineOf(
        'a.vue',
        `${before}<script>function ${declared}() {}</script>${before}`,
      );
      expect(declarations.map((found) => [found.name, found.lineRange[0]])).toEqual([
        [declared, before.split('\n').length],
      ]);
    }),
    RUNS,
  );
});

it('takes any two versions for the same, and no two packages', () => {
  const version = fc
    .tuple(fc.constantFrom('', '^', '~', '>=', 'v'), fc.nat(99), fc.nat(99))
    .map(([sign, a, b]) => `${sign}${a}.${b}.0`);
  return fc.assert(
    fc.asyncProperty(name, version, version, async (pack, a, b) => {
      const [before, bumped, other] = [`${pack}@${a}`, `${pack}@${b}`, `${pack}x@${a}`].map((uses) =>
        JSON.stringify({ uses }),
      );
      expect(await detailsOf('a.json', before, bumped)).toEqual([]);
      expect(await detailsOf('a.json', before, other)).toEqual(['value changed: uses']);
    }),
    RUNS,
  );
});

it.each([
  ['a.sql', 'create table view as select from if ( ) , . ; a "b" \'c\' go'],
  ['a.proto', 'message enum service rpc returns oneof option { } ( ) = ; A 1 "b"'],
  ['a.gql', 'type extend enum union Query { } ( ) [ ] : = @ A "b"'],
  ['a.yml', 'services: jobs: image: runs-on: <<: &a *a - ? [ ] { } , --- |'],
  ['a.tf', 'resource module "a" b = { } [ ] <<E E ${'],
  ['Dockerfile', 'FROM AS EXPOSE COPY --from=a a $b \\ <<E E #'],
  ['Makefile', 'a : = $( ) \t ifdef endif include define endef \\'],
])('never makes the reader of %s fail, or place a definition outside the text', (file, words) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom('\n', '\n', ...words.split(' ')), { size: 'medium', maxLength: 30 }),
      async (parts) => {
        const text = parts.join(' ').replaceAll('\n ', '\n');
        const result = await outlineFile(file, text);
        const outside = ({ lineRange: [first, last] }) =>
          first < 1 || last < first || last > text.split('\n').length;
        expect('outline' in result ? result.outline.definitions.filter(outside) : result).toEqual(
          'outline' in result ? [] : { reason: expect.stringMatching(/^parse error/) },
        );
      },
    ),
    RUNS,
  ),
);

it('expands any tree of Rust imports to its leaves', () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.tuple(name, fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('tree'), { maxLength: 3 }))),
  }));
  const write = ([step, inner]) =>
    inner.length > 0 ? `${step} :: {\n${inner.map(write).join(', ')}, }` : step;
  const leaves = ([step, inner]) =>
    inner.length > 0 ? inner.flatMap(leaves).map((leaf) => `${step}::${leaf}`) : [step];
  return fc.assert(
    fc.asyncProperty(tree, async (used) => {
      const { imports } = await outlineOf('a.rs', `use ${write(used)};`);
      expect(imports.map(({ source }) => source)).toEqual(leaves(used));
    }),
    RUNS,
  );
});

it('reads back any type that is written out', () => {
  const { type } = fc.letrec((tie) => ({
    type: fc.oneof(
      { maxDepth: 3 },
      fc.record({ name: fc.constantFrom('A', 'pkg.B'), args: fc.constant([]) }),
      fc.record({ name: fc.constantFrom('Map', 'pkg.List'), args: fc.array(tie('type'), { maxLength: 3 }) }),
      fc.record({ name: fc.constant('[]'), args: fc.tuple(tie('type')) }),
    ),
  }));
  const write = ({ name, args }) =>
    name === '[]' ? `${write(args[0])}[]` : args.length > 0 ? `${name}<${args.map(write).join(', ')}>` : name;
  fc.assert(
    fc.property(type, (written) => {
      expect(parseType(write(written))).toEqual(written);
    }),
    RUNS,
  );
});
