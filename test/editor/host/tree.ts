import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { buildGraph, filesOf } from '../../support/graph';
import { Repo, tempFolder } from '../../support/repo';
import { below } from '../../support/sample';
import { monorepo, NEW_FILE, STRUCTURAL } from '../support/fixtures';
import { eventually, type Tests } from '../support/suite';
import type { Editor } from './editor';

export const TREE_TESTS: Tests<Editor> = {
  async 'changes are grouped, structural ones first, each with its details and impact'(editor) {
    const repo = Repo.with({ ...below('api'), 'api/notes.txt': 'Left out.\n' });
    buildGraph(repo, 'api', { files: filesOf(repo, 'api').filter((file) => file !== 'notes.txt') });
    repo.git('mv', 'api/src/time.ts', 'api/src/clock.ts');
    repo
      .write({ 'api/src/api.ts': `// A note.\n${repo.read('api/src/api.ts')}`, 'api/src/log.ts': null })
      .commit();
    repo.write({ 'api/src/db.ts': STRUCTURAL, 'api/src/new.ts': NEW_FILE });
    await editor.open(repo.root);

    await editor.expectAreas('api | 1 new, 2 changed, 1 moved, 1 removed · re-analyse 2 files');
    const [verdict, ...groups] = await editor.rows('api');
    assert.match(verdict, /^Re-analyse 2 files \| about [\d,]+ tokens$/);
    assert.deepEqual(groups, ['Added | 1', 'Modified | 2', 'Moved | 1', 'Deleted | 1', 'Not in graph | 1']);
    await editor.expectRows(['api', 'Modified'], ['db.ts | src', 'api.ts | src']);
    await editor.expectRows(['api', 'Moved'], ['clock.ts | src ← time.ts']);
    await editor.expectRows(
      ['api', 'Modified', 'db.ts'],
      [
        'parameters changed: connect',
        '3 nodes',
        '1 edge from unchanged files',
        'Layer: src',
        'Tour: Visit src',
      ],
    );
    assert.equal((await editor.item('api', 'Modified', 'db.ts')).resourceUri?.query, 'uncommitted');
    assert.equal((await editor.item('api', 'Modified', 'api.ts')).resourceUri?.query, 'cosmetic');
    assert.equal(
      (await editor.item('api', 'Not in graph')).collapsibleState,
      vscode.TreeItemCollapsibleState.Collapsed,
    );

    const { tooltip } = editor.surfaces.tree.resolveTreeItem(
      await editor.item('api'),
      (await editor.row('api'))!,
    );
    assert.match(
      tooltip.value,
      new RegExp(`Graph built .+, at commit ${repo.git('rev-parse', '--short=7', 'HEAD~')}`),
    );
  },

  async '5,000 changes arrive a page at a time'(editor) {
    const repo = monorepo(['api']);
    repo.write(
      Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`api/many/${index}.ts`, `${index}\n`])),
    );
    await editor.open(repo.root);
    await editor.expectAreas('api | 5,000 new · re-analyse 5,000 files, layers and tour');
    assert.deepEqual((await editor.rows('api', 'Added')).slice(200), ['Show more | 4,800 files left']);
    await editor.click('api', 'Added', 'Show more');
    assert.deepEqual((await editor.rows('api', 'Added')).slice(400), ['Show more | 4,600 files left']);
  },

  async 'the language status speaks of the open file, and only while it has drifted'(editor) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL });
    await editor.open(repo.root);
    const { item } = editor.surfaces.fileStatus;
    await vscode.window.showTextDocument(vscode.Uri.file(repo.path('api/src/db.ts')));
    // A hidden item keeps its last words, so they alone prove nothing.
    await eventually(() => {
      assert.ok(vscode.languages.match(item.selector, vscode.window.activeTextEditor!.document));
      assert.deepEqual([item.detail, item.command?.command], ['structural change', 'uaDrift.compare']);
    });
    const { document } = await vscode.window.showTextDocument(vscode.Uri.file(repo.path('api/src/log.ts')));
    await eventually(() => assert.equal(vscode.languages.match(item.selector, document), 0));
  },

  async 'the language status calls a moved file moved'(editor) {
    const repo = monorepo(['api']);
    repo.git('mv', 'api/src/time.ts', 'api/src/clock.ts');
    await editor.open(repo.root);
    const { item } = editor.surfaces.fileStatus;
    await vscode.window.showTextDocument(vscode.Uri.file(repo.path('api/src/clock.ts')));
    await eventually(() =>
      assert.deepEqual([item.text, item.detail], ['Graph is out of date', 'file moved']),
    );
  },

  async 'two roots called app go by their names in the workspace, or else by their parents'(editor) {
    const parent = tempFolder();
    const [shop, admin] = ['shop', 'admin'].map((name) => {
      fs.mkdirSync(path.join(parent, name));
      fs.renameSync(monorepo(['.']).root, path.join(parent, name, 'app'));
      return vscode.Uri.file(path.join(parent, name, 'app'));
    });
    await editor.replaceFolders([{ uri: shop }, { uri: admin }]);
    await editor.expectAreas('admin/app | fresh', 'shop/app | fresh');
    await editor.replaceFolders([]);
    await editor.replaceFolders([
      { uri: shop, name: 'Shop' },
      { uri: admin, name: 'Back office' },
    ]);
    await editor.expectAreas('Back office | fresh', 'Shop | fresh');
  },

  async 'a name stays text in the status bar'(editor) {
    const name = '[x](y) $(bug)';
    const repo = monorepo([name]).write({ [`${name}/src/db.ts`]: STRUCTURAL });
    await editor.open(repo.root);
    await editor.expectAreas(`${name} | 1 changed · re-analyse 1 file`);
    const { value } = editor.surfaces.statusBar.item.tooltip as vscode.MarkdownString;
    assert.ok(value.includes('**\\[x\\](y) \\$(bug)**'), value);
    const [, query] = /\[Re-analyse 1 file\]\(command:uaDrift\.update\?([^()\s]+)\)/.exec(value)!;
    assert.deepEqual(JSON.parse(decodeURIComponent(query)), [{ dir: repo.path(name) }]);
  },
};
