import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { Repo, tempFolder } from '../support/repo';
import { build, graphOf, nodeOf, SHOP, standIn } from './support';

test('source in a legacy encoding is sent as source, in the language of a config with a trailing comma', () => {
  // Two characters in GBK, neither of which is valid UTF-8.
  const comment = Buffer.from(`// ${'\xd7\xa2\xca\xcd'.repeat(3000)}\n`, 'latin1');
  const repo = Repo.with({ 'a.ts': Buffer.concat([comment, Buffer.from(SHOP['src/price.ts'])]) });
  const [{ prompt }] = build(repo.write({ '.ua/config.json': '{"outputLanguage": "ko",}' })).calls;
  expect(prompt).toContain(SHOP['src/price.ts']);
  expect(prompt).toContain('in this language: ko.');
  expect(nodeOf(graphOf(repo), 'function:a.ts:price').lineRange).toEqual([2, 4]);
});

test('a config that cannot be read is named before anything is sent', () => {
  const result = build(Repo.with(SHOP).write({ '.ua/config.json': '{"outputLanguage": ko}' }));
  expect(result).toMatchObject({ code: 2, calls: [], stderr: expect.stringContaining('config.json') });
});

describe.skipIf(process.platform === 'win32')('a preset', () => {
  /** Builds with a stand-in under a preset's name. PATH holds nothing else but git. */
  function buildWith(repo: Repo, name: string, flags: string[], more = {}) {
    const [agent, bin] = [standIn(), new Repo()];
    const note = `echo "$CLAUDE_CODE_SAFE_MODE" > "${bin.path('safe-mode')}"`;
    fs.writeFileSync(bin.path(name), `#!/bin/sh\n${note}\nexec ${agent.command}\n`, { mode: 0o755 });
    fs.symlinkSync(which.sync('git'), bin.path('git'));
    const env = { PATH: bin.root, HOME: tempFolder(), CLAUDE_CODE_SAFE_MODE: '', ...more };
    return { ...repo.cli(['build', '.', '--yes', ...flags], { env }), calls: agent.calls(), bin };
  }
  const OLLAMA = ['--command', 'ollama run small'];

  test('starts Claude Code in safe mode, away from the project', () => {
    const repo = Repo.with(SHOP);
    const { code, calls, bin } = buildWith(repo, 'claude', []);
    expect([code, bin.read('safe-mode')]).toEqual([0, '1\n']);
    expect(calls[0].cwd).not.toContain(repo.root);
  });

  test("gives Ollama one order at a time, within its context, with no image's path", () => {
    const text = (at: number) => `See ./logo${at}.png\n${'Some words.\n'.repeat(250)}`;
    const repo = Repo.with(Object.fromEntries([0, 1, 2, 3, 4, 5].map((at) => [`${at}.txt`, text(at)])));
    const { code, stderr, calls } = buildWith(repo, 'ollama', OLLAMA, { OLLAMA_CONTEXT_LENGTH: '6000' });
    expect([code, stderr]).toEqual([0, '']);
    expect(calls.filter(({ task }) => task === 'analyze').length).toBeGreaterThan(1);
    for (const { prompt, atOnce } of calls) {
      expect([atOnce, prompt.includes('.png')]).toEqual([1, false]);
      expect(Buffer.byteLength(prompt)).toBeLessThanOrEqual(12_000);
    }
  });

  test('sends Ollama no prompt that it would cut, and says what to set', () => {
    const result = buildWith(Repo.with(SHOP), 'ollama', OLLAMA, { OLLAMA_CONTEXT_LENGTH: '500' });
    expect(result.calls).toEqual([]);
    expect(result.stdout + result.stderr).toContain('Set OLLAMA_CONTEXT_LENGTH');
  });
});
