import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { buildGraph } from '../../support/graph';
import { Repo } from '../../support/repo';
import { eventually, type Tests } from '../support/suite';
import type { Editor } from './editor';

const STORE =
  'export function erase() {\n  return 1;\n}\n\nexport function remove() {\n  return erase();\n}\n';
const JOBS =
  "import { erase } from '../api/store';\n\nexport function purge() {\n  erase();\n  erase();\n}\n";

async function open(editor: Editor) {
  const repo = Repo.with({ 'api/store.ts': STORE, 'web/jobs.ts': JOBS });
  for (const area of ['api', 'web']) buildGraph(repo, area);
  await editor.open(repo.root);
  await editor.expectAreas('api | fresh', 'web | fresh');
  const uri = vscode.Uri.file(repo.path('api/store.ts'));
  await vscode.window.showTextDocument(uri);
  return { repo, uri };
}

async function hover(uri: vscode.Uri, line: number, column: number) {
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    uri,
    new vscode.Position(line, column),
  );
  return hovers
    .flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value))
    .join('\n')
    .replaceAll('&nbsp;', ' ');
}

export const ASK_TESTS: Tests<Editor> = {
  async 'a hover gives the summary at a declaration and at a use, and says when it is outdated'(editor) {
    const { repo, uri } = await open(editor);
    assert.match(await hover(uri, 0, 18), /About erase at.*Graph summary/s);
    assert.match(await hover(uri, 5, 11), /About erase at/);
    assert.doesNotMatch(await hover(uri, 1, 4), /About/);
    const jobs = (await vscode.workspace.openTextDocument(repo.path('web/jobs.ts'))).uri;
    assert.match(await hover(jobs, 3, 4), /About erase at/);

    repo.write({ 'api/store.ts': STORE.replace('1', '2') });
    const [, query] = /Outdated.*\[Renew\]\(command:uaDrift\.reanalyse\?([^)]+)\)/.exec(
      await hover(uri, 0, 18),
    )!;
    assert.deepEqual(JSON.parse(decodeURIComponent(query)), [
      { area: repo.path('api'), paths: ['store.ts'], outdated: true },
    ]);
    await editor.configure('uaDrift.hover', false);
    assert.doesNotMatch(await hover(uri, 0, 18), /About/);
  },

  async 'lenses count callers across areas, once the setting is on'(editor) {
    const { uri } = await open(editor);
    const titles = async () =>
      (await vscode.commands.executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri)).map(
        ({ command }) => command?.title,
      );
    assert.deepEqual(await titles(), []);
    await editor.configure('uaDrift.codeLens', true);
    await eventually(async () => assert.deepEqual(await titles(), ['2 callers', 'no known callers']));
  },

  async 'the four tools answer the chat'(editor) {
    const { repo } = await open(editor);
    const call = async (name: string, input: object) => {
      const { content } = await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined });
      return (content[0] as vscode.LanguageModelTextPart).value;
    };
    assert.match(await call('graph_status', {}), /2 areas/);
    assert.match(await call('graph_find', { query: 'purge' }), /`web\/jobs\.ts:3`/);
    assert.match(await call('graph_impact', { target: 'erase' }), /2 dependants in 2 files of 2 areas/);
    repo.write({ 'web/jobs.ts': null });
    assert.match(await call('graph_show', { target: 'erase' }), /Callers \(1\)/);
  },
};
