import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { Project } from './project';
import { slimFile } from './slim-build';

// first-release/ holds what `install --after-tool` of the first release wrote, without its bundles.
const fixture = (name: string) => fs.readFileSync(path.join(__dirname, 'first-release', name), 'utf8');

/** The first release's hooks, settings, record and launcher, around the present program. */
function withOldInstall(project: Project, kind: string) {
  for (const [file, text] of Object.entries<string>(JSON.parse(fixture(`${kind}.json`)))) {
    project.script(file, text, text.startsWith('#!') ? 0o755 : 0o644);
  }
  for (const folder of ['.git/ua-drift', ...(kind === 'shared' ? ['scripts/hooks'] : [])]) {
    project.script(`${folder}/ua-drift.sh`, fixture('ua-drift.sh'));
    project.script(`${folder}/ua-stale-check.mjs`, fs.readFileSync(slimFile('ua-stale-check.mjs'), 'utf8'));
  }
  return project;
}

describe.each(['local', 'husky', 'shared'])("the first release's %s install", (kind) => {
  function start() {
    const project = Project.create().change('api/a.ts').write({ '.git/info/exclude': '' });
    if (kind === 'husky') project.husky();
    fs.chmodSync(project.path('.git/info/exclude'), 0o644);
    return { before: project.picture(), project: withOldInstall(project, kind) };
  }

  function expectOneCheckAndOneNotice(project: Project, branch: string) {
    expect(project.hooked(`switch -c ${branch}`)).toEqual(['api: 1 changed']);
    expect(project.claudeSees().match(/api: 1 changed/g)).toHaveLength(1);
  }

  test('works on, is upgraded by an install, and is then taken back whole', () => {
    const { before, project } = start();
    expectOneCheckAndOneNotice(project, 'old');

    project.install(...(kind === 'shared' ? ['--shared'] : []));
    expectOneCheckAndOneNotice(project, 'new');
    expect(project.claudeCommands('PostToolUse')).toEqual([expect.stringMatching(/^git .* --after-tool$/)]);
    expect([project.problems(), project.exists('.husky/post-commit')]).toEqual([[], false]);
    expect(project.read('.git/info/exclude')).not.toContain('husky');

    project.uninstall();
    // The rule for the markers is the check's, and stays with them.
    project.write({
      '.git/info/exclude': project.read('.git/info/exclude').replace(/^(?!.*>>>).*(STALE|marker).*\n/gm, ''),
    });
    expect(project.picture()).toEqual(before);
  });

  test('is taken back as it is', () => {
    const { before, project } = start();
    project.uninstall();
    expect(project.picture()).toEqual(before);
  });
});

test("an upgrade shows git the user's lines in a hook of husky's that the first release hid", () => {
  const project = withOldInstall(Project.create().husky(), 'husky');
  fs.appendFileSync(project.path('.husky/post-merge'), 'echo mine\n');
  project.install();
  expect([project.status(), project.read('.husky/post-merge')]).toEqual([
    '?? .husky/post-merge',
    '#!/bin/sh\necho mine\n',
  ]);
});
