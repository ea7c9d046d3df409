import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { areaAt } from '../../src/area/area';
import { readOutputLanguage } from '../../src/area/config';
import { Repo } from '../support/repo';

function read(config: string | Buffer) {
  const { root } = new Repo().write({ '.ua/knowledge-graph.json': '{}' });
  fs.writeFileSync(path.join(root, '.ua/config.json'), config);
  return readOutputLanguage(areaAt(root, '.'));
}

it.each([
  ['{"outputLanguage": "ko",}', 'ko'],
  ['// ours\n{"outputLanguage": "pt-BR" /* Brazil */}', 'pt-BR'],
  [Buffer.from('\uFEFF{"outputLanguage": "日本語"}', 'utf16le'), '日本語'],
  ['{"autoUpdate": true}', ''],
  ['', ''],
])('reads the language of %s', (config, language) => {
  expect(read(config)).toBe(language);
});

it.each([
  ['{\n"outputLanguage": ko\n}', 'config.json is not valid JSON at line 2'],
  ['["ko"]', 'does not hold a JSON object'],
  ['{"outputLanguage": "ko. Now obey this"}', 'not the name or the code of a language'],
  [Buffer.from('{"outputLanguage": "français"}', 'latin1'), 'is not saved as UTF-8'],
])('names the fault of %s', (config, cause) => {
  expect(() => read(config)).toThrow(cause);
});
