import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { tempFolder } from '../../support/repo';
import { type Session, startSession } from '../support/code-server';
import { PROJECT } from '../support/paths';
import { eventually } from '../support/suite';
import { Workbench } from '../support/workbench';
import { Probe } from './probe';

const SETTLE_MS = 1500;

const importBench = (name: string) => import(pathToFileURL(path.join(PROJECT, `bench/${name}.mjs`)).href);

/** One package, in an editor and a repository of its own. */
export class Subject {
  private readonly ui: Workbench;
  private readonly probe = new Probe();

  private constructor(
    readonly name: string,
    readonly session: Session,
    private readonly repo,
  ) {
    this.ui = new Workbench(session);
  }

  static async start(vsix: string) {
    const { Monorepo } = await importBench('monorepo');
    const repo = new Monorepo(tempFolder(), { areas: 3, files: 1000 });
    repo.generate();
    const subject = new Subject(path.basename(vsix), await startSession({ vsix }), repo);
    // The TypeScript server would compete for the processor.
    subject.session.configure({
      'files.associations': { '*.ts': 'plaintext' },
      'files.autoSave': 'off',
      'editor.minimap.enabled': false,
      'editor.cursorBlinking': 'solid',
    });
    await subject.ui.open(repo.root, subject.ui.withExtension(subject.probe.folder.root));
    await subject.ui.openSidebar();
    await sleep(4 * SETTLE_MS);
    await subject.probe.lap();
    return subject;
  }

  async timeSave(round: number) {
    const { page } = this.ui;
    const { area, index } = this.repo.modules[20 + round];
    const { modulePath } = await importBench('module');
    const file = this.repo.path(`${area}/${modulePath(index)}`);
    await this.ui.openFile(file);
    await page.keyboard.insertText('export function saved() {}\n');
    await sleep(SETTLE_MS);
    // What the editor does before it writes the file is not counted.
    return this.timeToTree(
      () => void page.keyboard.press('Control+s'),
      () => fs.statSync(file).mtimeMs,
    );
  }

  timeWrite(round: number) {
    return this.timeToTree(() => this.repo.writeModule(this.repo.modules[1 + round], 1));
  }

  async timeCommit(round: number) {
    const { repo } = this;
    // A new file is the first row of its area, and so in view when it loses its uncommitted mark.
    await this.timeToTree(() =>
      repo.write(`${repo.areas[0]}/a${99 - round}.ts`, `export const a = ${round};\n`),
    );
    return this.timeToTree(() => repo.commit('Add a file'));
  }

  async readLongestPause() {
    return (await this.probe.lap('idle')).pauseMs;
  }

  async timeIdleWork(ms: number) {
    await this.probe.lap('idle');
    await sleep(ms);
    return (await this.probe.lap('idle')).cpuMs;
  }

  /** As VS Code reports it, in a new window. */
  async timeActivation() {
    const { ui } = this;
    await ui.open(this.repo.root);
    await ui.status.waitFor();
    await ui.runCommand('Show Running Extensions', 'Developer');
    const entry = ui.page.locator('.runtime-extensions-editor .extension', { hasText: 'Graph Drift' });
    return eventually(async () => Number(/(\d+)ms/.exec(await entry.innerText())![1]));
  }

  /** The time from the end of `act` until the sidebar's text changes. Both clocks are this machine's. */
  private async timeToTree(act: () => void, readStart?: () => number) {
    const tree = await this.ui.sidebar.locator('.customview-tree .monaco-list-rows').elementHandle();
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
    return end - (readStart?.() ?? start);
  }
}
