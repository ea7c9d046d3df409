import { expect, it } from 'vitest';
import { decodeText } from '../../src/system/encoding';
import { build, graphOf, nodeOf } from '../refresh/support';
import { Repo } from '../support/repo';
import { detailsOf } from './outline/table';

const latin1 = (text: string) => decodeText(Buffer.from(text, 'latin1'));
const NOT_UTF8 = ['a name or a value is not UTF-8, so it cannot be compared'];

it.each([
  ['a.ts', 'export function prêt() {}', 'export function prét() {}', NOT_UTF8],
  ['a.py', 'def prêt(): pass', 'def prét(): pass', NOT_UTF8],
  ['a.md', '# prêt', '# prét', NOT_UTF8],
  ['a.ts', '// prêt\nfunction f() { return "é"; }', '// prét\nfunction f() { return "è"; }', []],
])('compares %s in Latin-1 only where it can (%#)', async (file, before, after, details) => {
  expect(await detailsOf(file, latin1(before), latin1(after))).toEqual(details);
});

it('takes a file with a long comment in GBK for source', () => {
  const comment = Buffer.from('bcc6cbe3d7dcbcdb'.repeat(1000), 'hex');
  const code = Buffer.from('\nexport function total() {\n  return 4471;\n}\n');
  const repo = Repo.with({ 'a.ts': Buffer.concat([Buffer.from('// '), comment, code]) });
  const { calls } = build(repo);
  expect(calls.find(({ task }) => task === 'analyze').prompt).toContain('return 4471;');
  expect(nodeOf(graphOf(repo), 'function:a.ts:total').lineRange).toEqual([2, 4]);
});
