// Random series of what people do in a repository, for property tests.
import fs from 'node:fs';
import fc from 'fast-check';
import type { Repo } from './repo';
import { FILES } from './sample';

const NAMES = [...Object.keys(FILES).filter((file) => file.endsWith('.ts')), 'lib/a.ts', 'src/b.ts'];
const name = fc.constantFrom(...NAMES);

export interface Step {
  readonly label: string;
  run(repo: Repo): unknown;
}

export const step = (label: string, run: Step['run']): Step =>
  Object.assign({ label, run }, { toString: () => label });

const edit = (label: string, change: (text: string) => string | null) =>
  name.map((file) =>
    step(`${label} ${file}`, (repo) => repo.exists(file) && repo.write({ [file]: change(repo.read(file)) })),
  );

/** Git refuses some commands in some states, which is part of the game. */
export const git = (...args: string[]) =>
  step(`git ${args.join(' ')}`, (repo) => {
    try {
      repo.git(...args);
    } catch {
      // Refused.
    }
  });

export const everydayStep = fc.oneof(
  edit('comment', (text) => `// Note.\n${text}`),
  edit('extend', (text) => `${text}export function f${text.length}() {}\n`),
  edit('delete', () => null),
  name.map((file) =>
    step(`write ${file}`, (repo) =>
      repo.write({ [file]: FILES[file] ?? `export function made() {} // ${file}\n` }),
    ),
  ),
  fc
    .tuple(name, name)
    .map(([from, to]) =>
      step(
        `move ${from} ${to}`,
        (repo) =>
          repo.exists(from) && !repo.exists(to) && repo.write({ [to]: repo.read(from), [from]: null }),
      ),
    ),
  fc.constant(step('commit', (repo) => repo.commit())),
  fc
    .constantFrom('main', 'other')
    .map((branch) => step(`switch ${branch}`, (repo) => repo.commit().git('switch', '-q', branch))),
);

/** An edit that keeps the file's size, inode and modification time. */
export const stealthyEdit = name.map((file) =>
  step(`stealthily edit ${file}`, (repo) => {
    if (!repo.exists(file)) return;
    const { atime, mtime } = fs.statSync(repo.path(file));
    repo.write({
      [file]: repo.read(file).replace(/(?<=function )./, (letter) => (letter === 'z' ? 'y' : 'z')),
    });
    fs.utimesSync(repo.path(file), atime, mtime);
  }),
);
