import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { areaAt } from '../../src/area/area';
import { readIgnoreRules } from '../../src/area/scope/ignore-rules';
import { standIn } from '../refresh/support';
import { Repo, tempFolder } from '../support/repo';

function rulesOf(content: string | Buffer) {
  const root = tempFolder();
  fs.mkdirSync(path.join(root, 'app'));
  fs.writeFileSync(path.join(root, 'app', '.understandignore'), content);
  return readIgnoreRules(areaAt(root, 'app'));
}

it.each([
  ['NFC', 'NFD'],
  ['NFD', 'NFC'],
  ['NFD', 'NFD'],
])('a rule in %s matches a name in %s', (rule, name) => {
  const rules = rulesOf('résumé.md\ncaf?/\n'.normalize(rule));
  const names = ['résumé.md', 'café/a.ts', 'resume.md'];
  expect(names.map((file) => rules.excludes(file.normalize(name)))).toEqual([true, true, false]);
});

it.each([
  ['UTF-16 with its mark', Buffer.from('\uFEFFrésumé.md\r\n', 'utf16le')],
  ['UTF-8 with its mark', '\uFEFFrésumé.md\r\n'],
  ['CR line ends', '# note\rrésumé.md\r'],
])('an ignore file in %s is read', (_, content) => {
  const rules = rulesOf(content);
  expect([rules.problem, rules.excludes('résumé.md')]).toEqual([undefined, true]);
});

it.each([
  ['is not UTF-8', Buffer.from('résumé.md\n', 'latin1')],
  ['is not UTF-8', Buffer.from('secret.md\n', 'utf16le')],
  ['is not used: it has over 5,000 rules', 'a\n'.repeat(5001)],
  ['is not used: line 2 has over', `\n${'a'.repeat(1001)}`],
  ['is not used: line 1 has over', '**/a/'.repeat(5)],
])('an ignore file that %s is named (%#)', (problem, content) => {
  expect(rulesOf(content).problem).toContain(`app/.understandignore ${problem}`);
});

it('builds nothing while an ignore file is not UTF-8', () => {
  const repo = Repo.with({ 'résumé.md': '# Private' });
  fs.writeFileSync(repo.path('.understandignore'), Buffer.from('résumé.md\n', 'latin1'));
  expect(repo.cli(['build', '.', '--no-agent']).stderr).toContain('.understandignore is not UTF-8');
  expect(fs.existsSync(repo.path('.ua/knowledge-graph.json'))).toBe(false);
});

it.each(['agent', 'plugin'])('starts no %s while an ignore file is not UTF-8', (way) => {
  const repo = Repo.with({ 'a.md': '# A', 'b.md': '# B', 'c.md': '# C' });
  repo.cli(['build', '.', '--no-agent']);
  repo.write({ 'a.md': '# Other', '.ua/.understandignore': Buffer.from('résumé.md\n', 'latin1') }).commit();
  const agent = standIn();
  const { stderr } = repo.cli(['refresh', '.', '--with', way, '--yes', '--command', agent.command]);
  expect(stderr).toContain('.understandignore is not UTF-8');
  expect(fs.readdirSync(agent.logs)).toEqual([]);
});

it.each([
  ['lib/build/a.ts', 'build/', undefined],
  ['docs/a/b.md', 'docs/', 2],
  ['src/build/plan.ts', '!src/build/', 3],
  ['src/build/plan.log', '*.log', undefined],
  ['keep.log', '!keep.log', 4],
  ['src/a.ts', undefined, undefined],
])('%s is decided by the rule %s', (file, text, line) => {
  const rule = rulesOf('# note\ndocs/\n!src/build/\n!keep.log\n').findRule(file);
  expect(rule).toEqual(text && { text, origin: line && { file: 'app/.understandignore', line } });
});
