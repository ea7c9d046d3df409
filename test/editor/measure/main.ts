import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import glob from 'fast-glob';
import { tempFolder } from '../../support/repo';
import { enterSandbox } from '../../support/sandbox';
import { startSession } from '../support/code-server';
import { packageExtension, PROJECT } from '../support/paths';
import { provideEditor } from '../support/provide';
import { eventually } from '../support/suite';
import { Workbench } from '../support/workbench';
import { Probe } from './probe';

const ROUNDS = 11;
const WINDOWS = 5;
const SETTLE_MS = 2500;
const IDLE_MS = 20_000;

function spread(times: number[]) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1]} ms (${sorted[0]} to ${sorted.at(-1)}, ${sorted.length} runs)`;
}

/** The time from the end of `act` until the sidebar's text changes. Both clocks are this machine's. */
async function timeToTree(ui: Workbench, act: () => void) {
  const tree = await ui.sidebar.locator('.customview-tree .monaco-list-rows').elementHandle();
  const watch = await tree!.evaluateHandle((rows) => {
    const read = () =>
      `${rows.textContent} ${rows.querySelectorAll('[class*="monaco-decoration-itemBadge"]').length}`;
    const before = read();
    const changed = new Promise<number>((resolve) => {
      const observer = new MutationObserver(
        () => read() !== before && (resolve(Date.now()), observer.disconnect()),
      );
      observer.observe(rows, { subtree: true, childList: true, attributes: true, characterData: true });
    });
    return { changed };
  });
  act();
  const start = Date.now();
  const end = await watch.evaluate(({ changed }) => changed);
  await sleep(SETTLE_MS);
  return end - start;
}

async function main() {
  const missing = provideEditor();
  if (missing) throw new Error(`Nothing can be measured: ${missing}.`);
  process.on('exit', enterSandbox());
  // Other packages, such as the last release, are measured in the same run.
  for (const vsix of [...process.argv.slice(2), packageExtension()]) await measure(path.resolve(vsix));
}

async function measure(vsix: string) {
  const { Monorepo } = await import(pathToFileURL(path.join(PROJECT, 'bench/monorepo.mjs')).href);
  const repo = new Monorepo(tempFolder(), { areas: 3, files: 1000 });
  repo.generate();
  const session = await startSession({ vsix });
  const [ui, probe] = [new Workbench(session), new Probe()];
  const logLines = () =>
    glob
      .sync('logs/**/Graph Drift.log', { cwd: session.profile, absolute: true })
      .flatMap((file) => fs.readFileSync(file, 'utf8').split('\n'));
  const areasChecked = () => logLines().filter((line) => /\] {3}\S/.test(line)).length;

  await ui.open(repo.root, ui.withExtension(probe.folder.root));
  await ui.openSidebar();
  await sleep(4 * SETTLE_MS);
  await probe.lap();
  const [saves, commits, checked, checkedOnCommit] = [[], [], [], []] as number[][];
  for (let round = 0; round < ROUNDS; round++) {
    const before = areasChecked();
    saves.push(await timeToTree(ui, () => repo.writeModule(repo.modules[1 + round], 1)));
    checked.push(areasChecked() - before);
    // A new file is the first row of its area, and so in view when it loses its uncommitted mark.
    await timeToTree(ui, () =>
      repo.write(`${repo.areas[0]}/a${ROUNDS - round}.ts`, `export const a = ${round};\n`),
    );
    const beforeCommit = areasChecked();
    commits.push(await timeToTree(ui, () => repo.commit('Add a file')));
    checkedOnCommit.push(areasChecked() - beforeCommit);
  }
  const { pauseMs } = await probe.lap('idle');
  const lines = logLines().length;
  await sleep(IDLE_MS);
  const { cpuMs } = await probe.lap();
  const idleLines = logLines().length - lines;
  for (let index = 0; index < 5000; index++) repo.write(`${repo.areas[0]}/many/${index}.ts`, `${index}\n`);
  await ui
    .row('Added')
    .filter({ hasText: /5,0\d\d/ })
    .first()
    .waitFor();
  await sleep(2 * SETTLE_MS);
  const flood = await probe.lap();
  fs.rmSync(repo.path(`${repo.areas[0]}/many`), { recursive: true });

  const activations: number[] = [];
  for (let round = 0; round < WINDOWS; round++) {
    await ui.open(repo.root);
    await ui.status.waitFor();
    await ui.runCommand('Show Running Extensions', 'Developer');
    const entry = ui.page.locator('.runtime-extensions-editor .extension', { hasText: 'Graph Drift' });
    activations.push(await eventually(async () => Number(/(\d+)ms/.exec(await entry.innerText())![1])));
  }
  await session.close();

  console.log(`${vsix}
${os.cpus().length} × ${os.cpus()[0].model}, load ${os.loadavg()[1].toFixed(1)}; 3 areas, 1,000 files
save to tree            ${spread(saves)}; areas checked: ${[...new Set(checked)]}
commit to tree          ${spread(commits)}; areas checked: ${[...new Set(checkedOnCommit)]}
activation              ${spread(activations)}
longest pause           ${pauseMs.toFixed(0)} ms, of the whole extension host; ${flood.pauseMs.toFixed(0)} ms as 5,000 files arrive
idle for ${IDLE_MS / 1000} s           ${idleLines} log lines; ${cpuMs.toFixed(0)} ms of processor time, of the whole extension host`);
}

void main().then(() => process.exit(0));
