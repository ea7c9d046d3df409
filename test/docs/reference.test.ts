import fs from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { inProject, readJson, ROOT } from '../../scripts/project.mjs';
import { createProgram } from '../../src/cli/program';
import { freshRepo } from '../support/sample';

const read = (page: string) => fs.readFileSync(inProject(page), 'utf8');

test('the table of commands and flags is that of the program (-u writes it anew)', async () => {
  const program = createProgram();
  const help = program.createHelp();
  const rows = help
    .visibleCommands(program)
    .flatMap((command) => [
      `| **\`${help.subcommandTerm(command).trim()}\`** | **${command.description()}** |`,
      ...command.options.map((option) => `| \`${option.flags}\` | ${help.optionDescription(option)} |`),
    ]);
  const table = ['| Command, flag | Effect |', '| --- | --- |', ...rows].join('\n');
  const file = inProject('docs/cli.md');
  const page = read('docs/cli.md').replace(/^\| Command, flag[^]*?\n\n/m, () => `${table}\n\n`);
  await expect(
    await format(page, { ...(await resolveConfig(file)), parser: 'markdown' }),
  ).toMatchFileSnapshot(file);
});

test("the JSON of a check has the reference's keys, and no others", () => {
  const listKeys = (json: string) => [...new Set(json.match(/(?<=")\w+(?=":)/g))].sort();
  const { stdout } = freshRepo({ 'old.ts': 'export const moved = 1;\n' })
    .write({ 'old.ts': null, 'new.ts': 'export const moved = 1;\n' })
    .cli(['check', '--json']);
  expect(listKeys(/```jsonc\n([^]*?)```/.exec(read('docs/cli.md'))[1])).toEqual(listKeys(stdout));
});

test('the table of settings is that of the extension', () => {
  const { properties } = readJson(inProject('package.json')).contributes.configuration;
  const listed = [...read('docs/editor.md').matchAll(/^\| `(uaDrift\.\w+)` +\| (?:`(.*?)`|empty)/gm)];
  expect(Object.fromEntries(listed.map(([, name, value = '']) => [name, value]))).toEqual(
    Object.fromEntries(Object.entries(properties).map(([name, setting]) => [name, String(setting.default)])),
  );
});

test('every link in the manual leads to a page and a heading', () => {
  const listAnchors = (page: string) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = glob.sync(['README.md', 'docs/**/*.md'], { cwd: ROOT }).flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, name, anchor]) => {
      const target = name ? path.posix.join(path.posix.dirname(page), name) : page;
      const leads = fs.existsSync(inProject(target)) && (!anchor || listAnchors(target).includes(anchor));
      return leads ? [] : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});
