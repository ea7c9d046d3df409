import assert from 'node:assert/strict';
import path from 'node:path';
import * as vscode from 'vscode';
import { Repo, tempFolder } from '../../support/repo';
import { below, GRAPH, STORE } from '../../support/sample';
import { monorepo, NEW_FILE, STRUCTURAL } from '../support/fixtures';
import type { Tests } from '../support/suite';
import type { Editor } from './editor';

export const RECOVERY_TESTS: Tests<Editor> = {
  async 'a new worktree inherits its graph in one click'(editor) {
    const linked = new Repo(path.join(tempFolder(), 'linked'));
    monorepo(['api']).git('worktree', 'add', '-q', linked.root);
    await editor.open(linked.root);
    await editor.expectStatus('$(repo-clone) 1 graph to inherit');
    assert.deepEqual(await editor.rows('api'), ['Inherit the graph | free']);
    await editor.click('api', 'Inherit the graph');
    await editor.expectAreas('api | fresh');
    assert.match(linked.read(`api/${GRAPH}`), /About connect/);
  },

  async "a new graph's store that is cut off, or its graph deleted, is damage that one click repairs"(
    editor,
  ) {
    const repo = Repo.with(below('api'));
    await editor.open(repo.root);
    assert.equal(repo.cli(['build', 'api', '--no-agent']).code, 0);
    await editor.expectStatus('$(check) Graph');
    const read = () => [GRAPH, STORE].map((file) => repo.json(`api/${file}`));
    const whole = read();
    const harms = {
      'fingerprints.json is cut off (invalid JSON).': { [STORE]: repo.read(`api/${STORE}`).slice(0, 200) },
      'knowledge-graph.json is missing.': { [GRAPH]: null },
    };
    for (const [cause, harm] of Object.entries(harms)) {
      new Repo(repo.path('api')).write(harm);
      await editor.expectStatus('$(warning) 1 damaged graph', 'warning');
      await editor.row('api', cause);
      await editor.click('api', 'Repair');
      await editor.expectStatus('$(check) Graph');
      assert.deepEqual(read(), whole);
    }
  },

  async 'automatic sync of all ends fresh, and the summaries that it leaves behind have their rows'(editor) {
    const repo = monorepo(['api'])
      .write({ 'api/src/db.ts': STRUCTURAL, 'api/src/new.ts': NEW_FILE })
      .commit();
    await editor.open(repo.root);
    await editor.configure('uaDrift.autoSync', 'all');
    await editor.expectAreas('api | fresh · 2 summaries outdated · 2 summaries missing');
    await editor.expectStatus('$(check) Graph');
    assert.deepEqual(await editor.rows('api'), ['Outdated summaries | 2', 'Missing summaries | 2']);
    assert.deepEqual(await editor.rows('api', 'Outdated summaries'), ['db.ts | db.ts and connect']);
  },

  async "git's folder and installed packages get no graph, whoever asks"(editor) {
    const repo = monorepo(['api']).write({ 'node_modules/a/index.js': NEW_FILE });
    await editor.open(repo.root);
    for (const folder of ['.git', 'node_modules/a']) {
      // A picker would keep this from ending.
      await editor.run('build', vscode.Uri.file(repo.path(folder)));
      assert.ok(!repo.exists(`${folder}/.ua`));
    }
  },
};
