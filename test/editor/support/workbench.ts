import assert from 'node:assert/strict';
import path from 'node:path';
import type { Locator, Page } from 'playwright-core';
import type { Session } from './code-server';
import { eventually } from './suite';

const exactly = (text: string) => new RegExp(`^\\s*${text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}\\s*$`);
const plain = (text: string) => text.replaceAll('\u00a0', ' ').trim();

/** VS Code's window, as a user sees and works it. */
export class Workbench {
  constructor(
    readonly session: Session,
    readonly page: Page = session.page,
  ) {}

  get status() {
    return this.page.locator('.statusbar-item[id="ua-drift.ua-drift.status"]');
  }

  get activityIcon() {
    return this.page.locator('.activitybar .action-item', {
      has: this.page.locator('a[aria-label^="Graph Drift"]'),
    });
  }

  get sidebar() {
    return this.page.locator('.part.sidebar');
  }

  /** The content of the open drift report. */
  get report() {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  async open(folder: string, query = {}) {
    await this.page.goto(`${this.session.origin}/?${new URLSearchParams({ folder, ...query })}`);
    await this.page.locator('.statusbar-item').first().waitFor();
  }

  /** Opens a second window for as long as `use` takes. */
  async inOtherWindow(folder: string, use: (other: Workbench) => Promise<void>) {
    const other = new Workbench(this.session, await this.page.context().newPage());
    try {
      await other.open(folder);
      await use(other);
    } finally {
      await other.page.close({ runBeforeUnload: true });
    }
  }

  /** The query with which `open` also loads the extension in this folder. */
  withExtension(folder: string) {
    const location = `vscode-remote://${new URL(this.session.origin).host}${folder}`;
    return { payload: JSON.stringify([['extensionDevelopmentPath', location]]) };
  }

  /** Opens a file of the workspace, by its whole path, and leaves the cursor in it. */
  async openFile(file: string) {
    const name = path.basename(file);
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill(file);
    await this.pick(name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async openSidebar() {
    await this.status.click();
    await this.treeRows.first().waitFor();
  }

  expectStatus(text: string) {
    return eventually(async () => assert.equal(plain(await this.status.innerText()), text));
  }

  row(label: string) {
    return this.treeRows
      .filter({ has: this.page.locator('.label-name', { hasText: exactly(label) }) })
      .first();
  }

  /** The labels of the rows in view, indented by their level. */
  rows() {
    return this.treeRows.evaluateAll((rows) =>
      rows
        .sort((a, b) => Number(a.dataset.index) - Number(b.dataset.index))
        .map((row) => '  '.repeat(Number(row.ariaLevel) - 1) + row.querySelector('.label-name')?.textContent),
    );
  }

  expectRows(...expected: string[]) {
    return eventually(async () => assert.deepEqual(await this.rows(), expected));
  }

  expectRunning(area: string) {
    return this.row(area).getByText('running for').waitFor();
  }

  expectIdle(area: string) {
    return this.row(area).getByText('running for').waitFor({ state: 'detached' });
  }

  async pressOnRow(label: string, action: string | RegExp) {
    const button = this.row(label).getByRole('button', { name: action });
    // A row that moves leaves the mouse behind, and hides its buttons again. A tooltip may cover the row.
    await eventually(async () => {
      await this.page.mouse.move(0, 0);
      await this.row(label).hover({ timeout: 5000 });
      await button.hover({ timeout: 3000 });
    });
    await button.click();
  }

  /** Opens a row's context menu, and returns the entry of that name, if there is one. */
  async openMenu(row: Locator, entry: string) {
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await row.click({ button: 'right' });
      await this.page.getByRole('menuitem').first().waitFor({ timeout: 5000 });
    });
    return this.page.getByRole('menuitem', { name: entry });
  }

  /** A menu holds what was on offer when it opened, and ignores a click that comes at once. */
  async pressInMenu(row: Locator, entry: string) {
    const enabled = this.page.locator(':not([aria-disabled=true])');
    await eventually(async () => (await this.openMenu(row, entry)).and(enabled).hover({ timeout: 3000 }));
    await this.page.keyboard.press('Enter');
  }

  /** Runs a command from the palette. That lists only those that were on offer when it opened. */
  async runCommand(title: string, category = 'Graph Drift') {
    const name = `${category}: ${title}`;
    const entry = this.choices.filter({ hasText: exactly(name) }).first();
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('F1');
      await this.page.locator('.quick-input-box input').fill(`>${name}`, { timeout: 5000 });
      await entry.waitFor({ timeout: 5000 });
    });
    // Not repeated: a click that seems to time out may well have run the command.
    await entry.click();
  }

  /** Picks an item of a quick pick. Returns all that were on offer. */
  async pick(label: string) {
    const item = this.choices.filter({ hasText: exactly(label) }).first();
    await item.waitFor();
    const offered = (await this.choices.allInnerTexts()).map(plain);
    await item.click();
    return offered;
  }

  /** Takes the folder that the open dialog is in. It ignores a click while it lists that folder. */
  async chooseFolder() {
    const choose = this.page.locator('.quick-input-widget').getByRole('button', { name: /^(Choose|OK)$/ });
    await choose.waitFor();
    await eventually(async () => {
      if (await choose.isVisible()) await choose.click({ timeout: 3000 });
      await choose.waitFor({ state: 'hidden', timeout: 3000 });
    });
  }

  /** Presses a button of a dialog. Returns what the dialog said. */
  async answer(button: string) {
    const dialog = this.page.locator('.monaco-dialog-box');
    const text = plain(await dialog.locator('.dialog-message-container').innerText());
    await dialog.getByRole('button', { name: button, exact: true }).click();
    return text;
  }

  notification(text: string | RegExp) {
    return this.page.locator('.notification-toast', { hasText: text }).first();
  }

  expectTerminal(pattern: RegExp) {
    const lines = this.page.locator('.terminal-wrapper.active .xterm-rows > div');
    return eventually(async () =>
      assert.match((await lines.allTextContents()).map(plain).join('\n'), pattern),
    );
  }

  private get treeRows() {
    return this.sidebar.locator('.customview-tree .monaco-list-rows > .monaco-list-row');
  }

  private get choices() {
    return this.page
      .locator('.quick-input-list-row:first-child .label-name')
      .filter({ hasText: /\S/, visible: true });
  }
}
