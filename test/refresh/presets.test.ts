import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import {
  escapePrompt,
  findHabits,
  findPreset,
  readInstalledPresets,
  unescapeAnswer,
} from '../../src/refresh/presets';
import { Repo } from '../support/repo';

it.each([
  ['claude -p', 'claude'],
  ['"C:\\Program Files\\Ollama\\Ollama.exe" run qwen3', 'ollama'],
  ['/opt/bin/gemini', 'gemini'],
  ['node codex', undefined],
])('knows %s for %s', (command, id) => {
  expect(findPreset(command)?.id).toBe(id);
});

it("follows Ollama's context and its number of requests", () => {
  expect(findHabits('ollama run x', {})).toMatchObject({ atOnce: 1, maxPromptBytes: 8192 });
  const env = { OLLAMA_CONTEXT_LENGTH: '64000', OLLAMA_NUM_PARALLEL: '3' };
  expect(findHabits('ollama run x', env)).toMatchObject({ atOnce: 3, maxPromptBytes: 128_000 });
  expect(findHabits('./mine', env).atOnce).toBe(5);
});

it('shows Ollama no path of an image, and takes the paths back as they were', () => {
  const ollama = findHabits('ollama run x');
  const text = 'file:docs/logo.PNG and ./a.jpeg, "b\\\\png"\\n';
  const sent = escapePrompt(text, ollama);
  expect(sent).not.toMatch(/\.(png|jpeg)/i);
  expect(unescapeAnswer(sent, ollama)).toBe(text);
  expect(JSON.parse(unescapeAnswer(JSON.stringify(sent), ollama))).toBe(text);
});

it('lists the presets whose program is on PATH', () => {
  const { root } = new Repo();
  for (const name of ['gemini', 'gemini.cmd']) fs.writeFileSync(path.join(root, name), '', { mode: 0o755 });
  vi.stubEnv('PATH', root);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(readInstalledPresets().map(({ id }) => id)).toEqual(['gemini']);
});
