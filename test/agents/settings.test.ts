import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { findOwner } from '../../src/agents/settings/commands';
import { findFault } from '../../src/agents/settings/faults';
import { findSlots, withoutEntries } from '../../src/agents/settings/slots';

const BOM = '\xef\xbb\xbf';
const SERVER = { command: 'git', args: ['ua-drift', 'mcp'] };

function isSubsequence(short: string, long: string) {
  let at = 0;
  for (const character of long) if (character === short[at]) at++;
  return at === short.length;
}

describe('JSON settings', () => {
  const { server, sessionStart } = findSlots('gemini');
  const parse = (text: string) => {
    const errors = [];
    const value = parseJsonc(text.replace(BOM, ''), errors, { allowTrailingComma: true });
    expect(errors, text).toEqual([]);
    return value;
  };

  test('an entry is laid out like its neighbours', () => {
    const text = '{\r\n\t"mcpServers": {\r\n\t\t"a": {} // mine\r\n\t}\r\n}';
    expect(server.add(text, 'clone').replaceAll('\r\n', '|').replaceAll('\t', '>')).toBe(
      '{|>"mcpServers": {|>>"a": {}, // mine|>>"ua-drift": {|>>>"command": "git",|>>>"args": [|>>>>"ua-drift",|>>>>"mcp"|>>>]|>>}|>}|}',
    );
  });

  test('in any layout, adding only inserts, and removing gives the same bytes back', () => {
    const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // a, "b" }\n', ' /* ], \xe9 */ ');
    const container = (open: string, close: string, items: fc.Arbitrary<string[]>) =>
      fc
        .tuple(items, gap, gap, gap, fc.constantFrom('', ','))
        .map(([all, a, b, c, comma]) => `${open}${a}${all.join(`${b},${c}`)}${comma}${b}${close}`);
    const some = (...items: string[]) => fc.shuffledSubarray(items, { minLength: 1 });
    const servers = container('{', '}', some('"a": {}', '"b":{"url":"http://x"}'));
    const hooks = container('[', ']', some('{"hooks":[{"command":"echo"}]}', '{}'));
    const members = fc
      .tuple(servers, hooks)
      .chain(([a, b]) => some(`"mcpServers": ${a}`, `"hooks": {"SessionStart": ${b}}`, '"theme": "x"'));
    const texts = fc
      .tuple(fc.constantFrom('', BOM), container('{', '}', members), gap)
      .map((parts) => parts.join(''));

    fc.assert(
      fc.property(texts, (text) => {
        const added = sessionStart.add(server.add(text, 'clone'), 'clone');
        expect(isSubsequence(text, added)).toBe(true);
        expect(parse(added).mcpServers['ua-drift']).toEqual(SERVER);
        expect(parse(added).hooks.SessionStart.at(-1).hooks[0].command).toBe(
          'git ua-drift notice --for gemini',
        );
        expect(withoutEntries(sessionStart, withoutEntries(server, added, findOwner), findOwner)).toBe(text);
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  test('of a key that is there twice, the one that counts gets the entry', () => {
    const text = '{ "mcpServers": { "a": {} }, "mcpServers": {} }';
    expect(JSON.parse(server.add(text, 'clone')).mcpServers).toEqual({ 'ua-drift': SERVER });
  });

  test('a comment stays when the entry beside it goes', () => {
    const text = `{ "mcpServers": { // why\n "ua-drift": ${JSON.stringify(SERVER)}, // next\n "b": 1 } }`;
    const rest = withoutEntries(server, text, findOwner);
    expect([parse(rest), rest.match(/why|next/g)]).toEqual([{ mcpServers: { b: 1 } }, ['why', 'next']]);
  });

  test.each(['{ "a": ', '[]', '{ "mcpServers": [] }', '\xff\xfe{\0}\0', '{}\n<<<<<<< HEAD\n'])(
    '%j is refused',
    (text) => {
      expect(server.find(text)).toBeUndefined();
    },
  );
});

describe("Codex's TOML", () => {
  const { server } = findSlots('codex');
  const parse = (text: string) => parseToml(text.replace(BOM, ''));

  test.each(['', 'model = "x" # mine\n', `${BOM}# c\r\n[mcp_servers.other]\r\ncommand = "y"\r\n`])(
    '%j gets a table, and loses it',
    (text) => {
      const added = server.add(text, 'clone');
      expect([added.startsWith(text), parse(added).mcp_servers['ua-drift']]).toEqual([true, SERVER]);
      expect(withoutEntries(server, added, findOwner)).toBe(text);
    },
  );

  test('the line before our table keeps its line end', () => {
    const text = server.add('a = 1\r\n', 'clone').replace('\r\n\r\n', '\r\n');
    expect(withoutEntries(server, text, findOwner)).toBe('a = 1\r\n');
  });

  test('what was added to our table goes with it, and what follows stays', () => {
    const more =
      'enabled = true\n\n[mcp_servers.ua-drift.env]\nA = "b"\n\n# mine\n[mcp_servers.ua-drift-2]\ncommand = "y"\n';
    expect(withoutEntries(server, server.add('a = 1', 'team') + more, findOwner)).toBe(
      'a = 1\n\n# mine\n[mcp_servers.ua-drift-2]\ncommand = "y"\n',
    );
  });

  test.each([
    'mcp_servers = { a = { command = "x" } }',
    '[mcp_servers]\nua-drift = { command = "x" }',
    '\xff\xfea\0',
  ])('%j, which a table would break, is refused', (text) => expect(server.find(text)).toBeUndefined());
});

test.each([
  ['codex', `${BOM}# caf\xe9\r\nmodel = "x"`, undefined],
  ['codex', 'a = 1\nmodel\xc2\xa0= "x"\n', 'does not parse at line 2'],
  ['codex', '```toml\na = 1\n```\n', 'does not parse at line 1'],
  ['codex', '\xff\xfea\0=\x001\0', 'is saved as UTF-16 instead of UTF-8'],
  ['cursor', '\xfe\xff\0{\0}', 'is saved as UTF-16 instead of UTF-8'],
  ['cursor', '{ "a": NaN }', 'does not parse as settings'],
] as const)("%s's %j has the fault: %s", (agent, text, fault) => {
  expect(findFault(findSlots(agent).server, text)).toBe(fault);
});
