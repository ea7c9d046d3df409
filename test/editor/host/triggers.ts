import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { buildGraph } from '../../support/graph';
import { Repo, tempFolder } from '../../support/repo';
import { below, DB, EDGES, MARKER, STORE } from '../../support/sample';
import { COSMETIC, monorepo, NEW_FILE, STRUCTURAL } from '../support/fixtures';
import { eventually, type Tests } from '../support/suite';
import type { Editor } from './editor';

const ONE_CHANGED = 'api | 1 changed · re-analyse 1 file';

export const TRIGGER_TESTS: Tests<Editor> = {
  async 'a save shows drift, and only a structural commit turns the status bar yellow'(editor) {
    const repo = monorepo();
    await editor.open(repo.root);
    await editor.expectAreas('api | fresh', 'web | fresh');
    await editor.expectStatus('$(check) Graphs');
    assert.equal(editor.badge, undefined);

    repo.write({ 'api/src/db.ts': COSMETIC }).commit();
    await editor.expectAreas('api | 1 changed · cosmetic only', 'web | fresh');
    await editor.expectStatus('$(history) 1 stale graph');

    repo.write({ 'api/src/db.ts': STRUCTURAL });
    await editor.expectAreas(ONE_CHANGED, 'web | fresh');
    await editor.expectStatus('$(history) 1 stale graph');
    await editor.configure('uaDrift.warnOn', 'any');
    await editor.expectStatus('$(warning) 1 stale graph', 'warning');
    await editor.configure('uaDrift.warnOn', undefined);
    await editor.expectStatus('$(history) 1 stale graph');

    repo.commit();
    await editor.expectStatus('$(warning) 1 stale graph', 'warning');
    assert.equal(editor.badge, 1);
    assert.equal(repo.json(`api/${MARKER}`).headCommit, repo.head());

    repo.git('reset', '--hard', 'HEAD~2');
    await editor.expectStatus('$(check) Graphs');
    assert.ok(!repo.exists(`api/${MARKER}`));
  },

  async 'git in a terminal is noticed with the Git extension off'(editor) {
    await editor.configure('git.enabled', false);
    const repo = monorepo().write({ 'api/src/db.ts': STRUCTURAL });
    await editor.open(repo.root);
    await editor.expectAreas(ONE_CHANGED, 'web | fresh');
    repo.commit();
    await editor.expectStatus('$(warning) 1 stale graph', 'warning');
    repo.git('reset', '--soft', 'HEAD~');
    await editor.expectStatus('$(history) 1 stale graph');
    repo.git('stash');
    await editor.expectStatus('$(check) Graphs');
  },

  async 'a commit is noticed under reftable, where git is new enough to have it'(editor) {
    await editor.configure('git.enabled', false);
    const repo = monorepo().write({ 'api/src/db.ts': STRUCTURAL }).commit();
    const { status } = spawnSync('git', ['refs', 'migrate', '--ref-format=reftable'], { cwd: repo.root });
    if (status !== 0) return console.log('  - Not tried: this git cannot migrate to reftable (2.46 can).');
    await editor.open(repo.root);
    await editor.expectStatus('$(warning) 1 stale graph', 'warning');
    // This touches neither the index nor a file of the work tree.
    repo.git('update-ref', 'HEAD', 'HEAD~');
    await editor.expectStatus('$(history) 1 stale graph');
  },

  async 'the Git extension reports what the watchers are told to leave out'(editor) {
    await editor.configure('files.watcherExclude', { '**/src/**': true });
    await editor.configure('git.untrackedChanges', 'separate');
    const repo = monorepo();
    await editor.open(repo.root);
    await editor.expectStatus('$(check) Graphs');
    const api = (await vscode.extensions.getExtension('vscode.git')!.activate()).getAPI(1);
    const opened = await eventually(
      async () => (await api.openRepository(vscode.Uri.file(repo.root))) ?? assert.fail(),
    );
    await opened.status();
    repo.write({ 'api/src/db.ts': STRUCTURAL });
    await opened.status();
    await editor.expectAreas(ONE_CHANGED, 'web | fresh');
    repo.write({ 'web/src/new.ts': NEW_FILE });
    await opened.status();
    await editor.expectAreas(ONE_CHANGED, 'web | 1 new · re-analyse 1 file');
  },

  async 'an area that appears later is shown, and one that goes is dropped'(editor) {
    const repo = Repo.with(below('api'));
    await editor.open(repo.root);
    await editor.expectAreas();
    fs.mkdirSync(repo.path('api/.ua'));
    await editor.expectAreas('api | no graph yet');
    await editor.waitForWatcher(repo.path('api/.ua'));
    buildGraph(repo, 'api');
    await editor.expectAreas('api | fresh');
    fs.renameSync(repo.path('api'), repo.path('server'));
    await editor.expectAreas('server | fresh');
    repo.write({ 'server/.ua': null });
    await editor.expectAreas();
  },

  async 'a multi-root workspace shows the areas of each root, a linked worktree among them'(editor) {
    const repo = monorepo(['api']);
    const linked = new Repo(path.join(tempFolder(), 'linked'));
    repo.git('worktree', 'add', '-q', linked.root);
    buildGraph(linked, 'api').write({ 'api/src/db.ts': STRUCTURAL });
    await editor.open(repo.root, linked.root);
    await editor.expectAreas(`linked/${ONE_CHANGED}`, `${path.basename(repo.root)}/api | fresh`);
    linked.commit();
    await editor.expectStatus('$(warning) 1 stale graph', 'warning');
  },

  async 'a folder inside an area shows that area alone, and follows all of it'(editor) {
    const repo = monorepo();
    await editor.open(repo.path('api/src'));
    await editor.expectAreas('api | fresh');
    // The watchers beyond the workspace start a little later, so the edit is repeated.
    await eventually(async () => {
      repo.write({ 'api/scripts/new.ts': NEW_FILE });
      assert.deepEqual(await editor.rows(), ['api | 1 new · re-analyse 1 file']);
    });
    repo.commit();
    await editor.expectStatus('$(warning) 1 stale graph', 'warning');
    buildGraph(repo, 'api', { edges: EDGES });
    await editor.expectAreas('api | fresh');
  },

  async 'a folder that was opened through a link is followed under that name'(editor) {
    const repo = monorepo(['api']);
    const link = path.join(tempFolder(), 'link');
    fs.symlinkSync(repo.root, link, 'junction');
    await editor.open(link);
    await editor.expectAreas('api | fresh');
    repo.write({ 'api/src/db.ts': STRUCTURAL });
    await editor.expectAreas(ONE_CHANGED);
    await editor.run('open', await editor.row('api', 'Modified', 'db.ts'));
    const expected = vscode.Uri.file(path.join(link, 'api/src/db.ts')).fsPath;
    await eventually(() => assert.equal(vscode.window.activeTextEditor?.document.uri.fsPath, expected));
  },

  async 'a deleted marker stays deleted through a save, and comes back with a commit or "Check now"'(editor) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL });
    const marker = `api/${MARKER}`;
    await editor.open(repo.root);
    await editor.expectAreas(ONE_CHANGED);
    await editor.waitForWatcher(repo.path('api/.ua'));
    repo.write({ [marker]: null });
    await editor.expectStatus('$(bell-slash) 1 snoozed graph');
    repo.write({ 'api/src/new.ts': NEW_FILE });
    await editor.expectAreas('api | snoozed · 1 new, 1 changed · re-analyse 2 files');
    assert.ok(!repo.exists(marker));

    repo.commit();
    await eventually(() => assert.ok(repo.exists(marker)));
    await editor.waitForWatcher(repo.path('api/.ua'));
    repo.write({ [marker]: null });
    await editor.run('check');
    assert.ok(repo.exists(marker));
  },

  async 'an unreadable store is damage, with its reason, and spares the other areas'(editor) {
    const repo = monorepo();
    const store = repo.read(`web/${STORE}`);
    await editor.open(repo.root);
    await editor.expectStatus('$(check) Graphs');
    repo.write({ [`web/${STORE}`]: store.slice(0, 200) });
    await editor.expectAreas('web | damaged', 'api | fresh');
    await editor.expectStatus('$(warning) 1 damaged graph', 'warning');
    await editor.row('web', 'fingerprints.json is cut off (invalid JSON).');
    assert.doesNotMatch((await editor.rows('web')).join(), /ua-drift/);
    repo.write({ [`web/${STORE}`]: '{ "version": "9.0.0", "files": {} }' });
    await editor.expectStatus('$(question) 1 unknown graph', 'error');
    repo.write({ [`web/${STORE}`]: store });
    await editor.expectStatus('$(check) Graphs');
  },

  async 'the depth and scanner settings take effect at once'(editor) {
    const repo = monorepo(['a/b/c/d/e', 'web']);
    await editor.open(repo.root);
    await editor.expectAreas('web | fresh');
    await editor.configure('uaDrift.depth', 5);
    await editor.expectAreas('a/b/c/d/e | fresh', 'web | fresh');
    await editor.configure('uaDrift.scanner', 'plugin');
    await editor.expectAreas('a/b/c/d/e | (partial) no drift found', 'web | (partial) no drift found');
    await editor.expectStatus('$(color-mode) No graph drift found (partial)');
  },

  async 'automatic sync takes committed cosmetic edits, and nothing else'(editor) {
    const repo = monorepo();
    repo.git('add', '--force', 'web/.ua');
    repo.write({ 'api/src/db.ts': COSMETIC, 'web/src/db.ts': COSMETIC, 'api/src/time.ts': null }).commit();
    repo.write({ 'api/src/log.ts': `// Uncommitted.\n${repo.read('api/src/log.ts')}` });
    await editor.open(repo.root);
    await editor.expectAreas(
      'api | 2 changed, 1 removed · no model needed',
      'web | 1 changed · cosmetic only',
    );
    await editor.configure('uaDrift.autoSync', 'cosmetic');
    await editor.expectAreas(
      'api | 1 changed, 1 removed · no model needed',
      'web | 1 changed · cosmetic only',
    );
    await editor.expectRows(['api', 'Modified'], ['log.ts | src']);
    repo.write({ 'web/src/db.ts': DB });
    await editor.expectAreas('api | 1 changed, 1 removed · no model needed', 'web | fresh');
  },
};
