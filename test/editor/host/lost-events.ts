import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { buildGraph } from '../../support/graph';
import { Repo } from '../../support/repo';
import { below } from '../../support/sample';
import { monorepo, NEW_FILE, STRUCTURAL } from '../support/fixtures';
import { eventually, type Tests } from '../support/suite';
import type { Editor } from './editor';

/** Waits until the areas have these states, by label. */
const expectStates = (editor: Editor, expected: Record<string, string>) =>
  eventually(() => {
    const states = editor.surfaces.monitor.board.statuses.map(({ label, drift }) => [label, drift.state]);
    assert.deepEqual(Object.fromEntries(states), expected);
  });

export const LOST_EVENT_TESTS: Tests<Editor> = {
  async 'areas that are made in one go in new nested folders show, and then turn stale'(editor) {
    const repo = Repo.with(below('api'));
    await editor.open(repo.root);
    const areas = ['a', 'b', 'c', 'd', 'e'].map((name) => `services-${name}/pay`);
    const all = (state: string) => Object.fromEntries(areas.map((area) => [area, state]));
    for (const area of areas) buildGraph(repo.write(below(area)), area);
    await expectStates(editor, all('fresh'));
    for (const area of areas) repo.write({ [`${area}/src/db.ts`]: STRUCTURAL });
    await expectStates(editor, all('stale'));
  },

  async 'with every event dropped, a deep file, a new area and a renamed parent are still found'(editor) {
    const repo = monorepo(['api', 'apps/web']);
    await editor.open(repo.root);
    await expectStates(editor, { api: 'fresh', 'apps/web': 'fresh' });
    editor.mute('notice');
    repo.write({ 'api/a/b/c/new.ts': NEW_FILE });
    buildGraph(repo.write(below('pay')), 'pay').write({ 'pay/src/db.ts': STRUCTURAL });
    fs.renameSync(repo.path('apps'), repo.path('sites'));
    repo.write({ 'sites/web/src/db.ts': STRUCTURAL });
    await expectStates(editor, { api: 'stale', pay: 'stale', 'sites/web': 'stale' });
  },

  async 'the area around an opened folder returns with its branch'(editor) {
    const repo = monorepo(['api']);
    repo.git('branch', 'bare');
    repo.git('add', '--force', 'api/.ua');
    repo.commit();
    await editor.open(repo.path('api/src'));
    await expectStates(editor, { api: 'fresh' });
    repo.git('switch', '-q', 'bare');
    await expectStates(editor, {});
    repo.git('switch', '-q', 'main');
    await expectStates(editor, { api: 'fresh' });
  },

  async 'the end of a task brings a look at once'(editor) {
    const repo = monorepo(['api']);
    await editor.open(repo.root);
    await expectStates(editor, { api: 'fresh' });
    const order: string[] = [];
    editor.surfaces.monitor.confirm = async () => void order.push('look');
    // Listeners run in the order in which they were added, so the extension's has run before this one.
    const ended = new Promise<string | undefined>((resolve) => {
      const listener = vscode.tasks.onDidEndTask(() => (listener.dispose(), resolve(order.at(-1))));
    });
    const started = vscode.tasks.onDidEndTaskProcess(() => (started.dispose(), order.push('exit')));
    const execution = new vscode.ProcessExecution('git', ['--version'], { cwd: repo.root });
    await vscode.tasks.executeTask(
      new vscode.Task({ type: 'process' }, vscode.TaskScope.Workspace, 'git', 'test', execution),
    );
    assert.equal(await ended, 'look');
  },
};
