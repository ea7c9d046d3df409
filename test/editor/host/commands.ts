import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as vscode from 'vscode';
import { DB } from '../../support/sample';
import { COSMETIC, monorepo, NEW_FILE, STRUCTURAL } from '../support/fixtures';
import { programPath } from '../support/paths';
import { eventually, type Tests } from '../support/suite';
import type { Editor } from './editor';

const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab;

export const COMMAND_TESTS: Tests<Editor> = {
  async 'every command of the manifest exists'() {
    const { commands } = vscode.extensions.getExtension('ua-drift.ua-drift')!.packageJSON.contributes;
    const registered = await vscode.commands.getCommands();
    assert.deepEqual(
      commands.filter(({ command }) => !registered.includes(command)),
      [],
    );
  },

  async 'the diff is against the text of the graph, and a deleted file opens as it last was'(editor) {
    const repo = monorepo(['api']);
    repo.write({ 'api/src/db.ts': COSMETIC, 'api/src/log.ts': NEW_FILE }).commit();
    repo.write({ 'api/src/db.ts': STRUCTURAL, 'api/src/log.ts': null }).commit();
    await editor.open(repo.root);
    await editor.expectRows(['api', 'Modified'], ['db.ts | src']);

    await editor.run('compare', await editor.row('api', 'Modified', 'db.ts'));
    const diff = await eventually(
      () => (activeTab()?.input as vscode.TabInputTextDiff).original ?? assert.fail(),
    );
    assert.equal((await vscode.workspace.openTextDocument(diff)).getText(), DB);

    await editor.run('open', await editor.row('api', 'Deleted', 'log.ts'));
    await eventually(() => assert.equal(activeTab()?.label, 'log.ts (deleted)'));
    const { uri } = activeTab()!.input as vscode.TabInputText;
    assert.equal((await vscode.workspace.openTextDocument(uri)).getText(), NEW_FILE);
  },

  async 'an added file, or its folder, is ignored in one click'(editor) {
    const repo = monorepo(['api']).write({
      'api/[a].ts': NEW_FILE,
      'api/gen/b.ts': '1\n',
      'api/gen/c.ts': '2\n',
    });
    await editor.open(repo.root);
    await editor.expectRows(['api', 'Added'], ['[a].ts', 'b.ts | gen', 'c.ts | gen']);
    await editor.run('ignoreFolder', await editor.row('api', 'Added', 'b.ts'));
    assert.deepEqual(await editor.rows('api', 'Added'), ['[a].ts']);
    await editor.run('ignoreFile', await editor.row('api', 'Added', '[a].ts'));
    assert.deepEqual(await editor.rows(), ['api | fresh']);
    repo.write({ 'api/.ua/.understandignore': '/gen/\n' });
    await editor.expectRows(['api', 'Added'], ['[a].ts']);
  },

  async 'a snooze lasts until another file drifts'(editor) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL });
    await editor.open(repo.root);
    await editor.expectStatus('$(history) 1 stale graph');
    await editor.run('snooze');
    await editor.expectStatus('$(bell-slash) 1 snoozed graph');
    assert.equal(editor.badge, undefined);
    await editor.run('unsnooze');
    assert.equal(editor.badge, 1);

    await editor.run('snooze');
    repo.write({ 'api/src/db.ts': COSMETIC });
    await editor.expectAreas('api | snoozed · 1 changed · cosmetic only');
    repo.write({ 'api/src/new.ts': NEW_FILE });
    await editor.expectStatus('$(history) 1 stale graph');
  },

  async 'a snooze of a cosmetic edit holds across a branch switch, and ends when the edit turns structural'(
    editor,
  ) {
    const repo = monorepo(['api']);
    repo.git('switch', '-qc', 'task');
    repo.write({ 'api/src/db.ts': COSMETIC }).commit();
    await editor.open(repo.root);
    await editor.expectStatus('$(history) 1 stale graph');
    await editor.run('snooze');
    repo.git('switch', '-q', 'main');
    await editor.expectStatus('$(check) Graph');
    repo.git('switch', '-q', 'task');
    await editor.expectStatus('$(bell-slash) 1 snoozed graph');
    repo.write({ 'api/src/db.ts': STRUCTURAL });
    await editor.expectStatus('$(history) 1 stale graph');
    assert.ok(!repo.exists('api/.ua/drift/snooze.json'));
  },

  async 'accepting a change clears that one alone'(editor) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL, 'api/src/log.ts': null });
    repo.git('mv', 'api/src/time.ts', 'api/src/clock.ts');
    await editor.open(repo.root);
    await editor.expectRows(['api', 'Modified'], ['db.ts | src']);
    await editor.run('accept', await editor.row('api', 'Modified', 'db.ts'));
    await editor.run('accept', await editor.row('api', 'Moved', 'clock.ts'));
    await editor.expectAreas('api | 1 removed · no model needed · 2 summaries outdated');
  },

  async "the damage of someone else's refresh shows until it is repaired"(editor) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL }).commit();
    await editor.open(repo.root);
    await editor.expectStatus('$(warning) 1 stale graph', 'warning');
    execFileSync(process.execPath, [programPath('agent'), 'careless', 'understand api'], { cwd: repo.root });
    await editor.expectStatus('$(warning) 1 stale graph, 1 damaged', 'warning');
    assert.match((await editor.rows())[0], /^api \| damaged · /);
    await editor.expectRows(
      ['api'],
      ['Repair | free', 'Skipped 1 file | by the last refresh', 'Modified | 1'],
    );
    await editor.run('repair');
    await editor.expectStatus('$(warning) 1 stale graph', 'warning');
  },

  async 'a dead core.hooksPath gets a row'(editor) {
    const repo = monorepo(['api']);
    repo.git('config', 'core.hooksPath', 'nowhere');
    await editor.open(repo.root);
    await eventually(async () =>
      assert.match((await editor.rows())[0], /^Git hooks are broken \| core\.hooksPath/),
    );
    repo.git('config', '--unset', 'core.hooksPath');
    await editor.expectAreas('api | fresh');
  },
};
