import assert from 'node:assert/strict';
import path from 'node:path';
import { Repo } from '../../support/repo';
import { GRAPH } from '../../support/sample';
import { monorepo, STRUCTURAL } from '../support/fixtures';
import { PROJECT } from '../support/paths';
import { eventually, type Tests } from '../support/suite';
import type { Workbench } from '../support/workbench';

const SCRIPTED_MODEL = path.join(PROJECT, 'test/editor/support/scripted-model');
const STRUCTURE = 'Update the structure only';
const NO_PROGRAM = { 'uaDrift.agentCommand': '', 'uaDrift.pluginCommand': '' };

const script = (repo: Repo, manner: string, only?: string) =>
  repo.write({ '.git/model.json': JSON.stringify({ manner, only }), '.git/model-calls': '' });

const callsIn = (repo: Repo): { manner: string; files: string[] }[] =>
  repo
    .read('.git/model-calls')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const MODEL_TESTS: Tests<Workbench> = {
  async "the editor's model is chosen once, each of its failures has a way on, and no answer is paid twice"(
    ui,
  ) {
    const repo = script(monorepo(['api']), 'no consent').write({ 'api/src/db.ts': STRUCTURAL });
    ui.session.configure(NO_PROGRAM);
    await ui.open(repo.root, ui.withExtension(SCRIPTED_MODEL));
    await ui.openSidebar();
    await ui.pressOnRow('api', 'Bring up to date');
    assert.deepEqual(await ui.pick('Scripted One'), ['Scripted One']);
    assert.match(await ui.answer('Refresh'), /sends the files to Scripted One/);
    await ui.notification('not allowed to use Scripted One').waitFor();
    assert.equal(callsIn(repo).length, 1);

    const retry = async (said: string | RegExp, button: string, manner: string) => {
      await ui.notification(said).waitFor();
      script(repo, manner);
      await ui.notification(said).getByRole('button', { name: button }).click();
      await ui.answer('Refresh');
    };
    await retry('not allowed', 'Ask again', 'quota');
    await retry(/reached its quota.*No requests are left/, 'Try again', 'refusal');
    await retry(/declined to answer \(Sorry/, 'Try again', 'breaks off');
    await retry(/broke off in mid-answer \(The connection/, 'Try again', 'hangs');
    await ui.expectTerminal(/Running for 0:\d\d\. Ctrl-C stops it/);
    await eventually(() => assert.equal(callsIn(repo).length, 1));
    await ui.pressOnRow('api', 'Stop the run');
    await ui.expectTerminal(/Stopped\.[^]*press any key/);

    script(repo, 'good');
    await ui.pressOnRow('api', 'Bring up to date');
    await ui.answer('Refresh');
    await ui.expectStatus('Graph');
    assert.match(repo.read(`api/${GRAPH}`), /Scripted words on function:src\/db.ts:connect/);
  },

  async "a build fits its batches to the editor's model, and after a refusal pays only what is left"(ui) {
    const files = Array.from({ length: 6 }, (_, index) => `src/${index}.ts`);
    const text = (file: string) => `export function run() {}\n${`// More on ${file}.\n`.repeat(200)}`;
    const repo = Repo.with(Object.fromEntries(files.map((file) => [file, text(file)])));
    script(repo, 'refusal', files[5]);
    // The run's quote must not scroll out of the terminal.
    await ui.page.setViewportSize({ width: 1600, height: 2000 });
    ui.session.configure(NO_PROGRAM);
    await ui.open(repo.root, ui.withExtension(SCRIPTED_MODEL));
    await ui.runCommand('Choose model');
    await ui.pick('Scripted One');
    await ui.runCommand('Build area graph');
    await ui.chooseFolder();
    await ui.pick('With summaries');
    const [, batches, tokens] =
      /Cost: 6 files in (\d batches), (about [\d,]+)/.exec(await ui.answer('Build')) ?? assert.fail();
    await ui.notification('declined to answer').waitFor();
    await ui.expectTerminal(new RegExp(`6 files in ${batches}, then layers and tour, ${tokens} input`));
    const paid = callsIn(repo).flatMap((call) => (call.manner === 'good' ? call.files : []));
    assert.ok(paid.length > 0 && !callsIn(repo).some(({ manner }) => manner === 'too long'));

    script(repo, 'good');
    await ui.notification('declined to answer').getByRole('button', { name: 'Try again' }).click();
    await ui.pick('With summaries');
    assert.match(await ui.answer('Build'), new RegExp(`Cost: ${6 - paid.length} files? in`));
    await ui.expectStatus('Graph');
    const later = callsIn(repo).flatMap((call) => call.files);
    assert.deepEqual([...paid, ...later].sort(), files);
  },

  async 'with no model at all, it says how to get one, and the free way ends fresh'(ui) {
    const repo = monorepo(['api']).write({ 'api/src/db.ts': STRUCTURAL });
    ui.session.configure(NO_PROGRAM);
    await ui.open(repo.root);
    await ui.expectStatus('1 stale graph');
    await ui.runCommand('Refresh area graph');
    assert.deepEqual(await ui.pick('Re-analyse 1 file'), ['Re-analyse 1 file', STRUCTURE, 'Rebuild']);
    assert.match(await ui.answer(STRUCTURE), /There is no model.*GitHub Copilot.*Claude Code/s);
    await ui.expectStatus('Graph');
    assert.equal(repo.check().outdated.length, 2);
  },
};
