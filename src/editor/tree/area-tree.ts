import * as vscode from 'vscode';
import { isObject, textOf } from '../../system/json';
import { count } from '../../system/text';
import { tooltipOf } from '../area-look';
import type { Engine } from '../engine/engine';
import type { HookHealth } from '../hook-health';
import { Owner } from '../owner';
import type { Runs } from '../runs/runs';
import { isRestricted } from '../settings';
import type { AreaStatus } from '../state/area-status';
import type { Board } from '../state/board';
import { summarize } from '../state/summary';
import { ROW_DECORATIONS } from './decorations';
import { Impacts } from './impacts';
import { fileTooltip, itemOf } from './items';
import {
  type AreaRow,
  hookRows,
  needsLook,
  parentId,
  type Row,
  rowsOfArea,
  rowsOfFile,
  rowsOfGroup,
} from './rows';
import { Settler } from './settler';

const VIEW = 'uaDrift.areas';
const PAGE_ROWS = 200;
/** With more stale areas than this, the list of areas is the more useful view. */
const MAX_UNFOLDED_AREAS = 5;
/** Levels that come this soon are drawn along with the hashes, which spares a flicker. */
const LEVELS_GRACE_MS = 80;
/** A check that found the same files has little to show, and VS Code holds back a draw that follows another. */
const SAME_FILES_GRACE_MS = 400;

/** The sidebar: areas, their changes by kind, and each change's details. */
export class AreaTree extends Owner implements vscode.TreeDataProvider<Row> {
  private readonly changed = this.own(new vscode.EventEmitter<Row[] | undefined>());
  readonly onDidChangeTreeData = this.changed.event;
  readonly view = this.own(
    vscode.window.createTreeView(VIEW, { treeDataProvider: this, showCollapseAll: true }),
  );
  private readonly settler = this.own(new Settler(this.view, () => this.changed.fire(undefined)));
  /** How many rows a group shows, by its id, where the user asked for more. */
  private readonly lengths = new Map<string, number>();
  private readonly impacts: Impacts;
  /** Those that VS Code has, in their order. */
  private areaRows = new Map<string, AreaRow>();
  /** Each area's files with outdated summaries, for one version of its graph. */
  private readonly outdated = new Map<
    string,
    { version: string | null; files: Promise<Map<string, string[]>> }
  >();
  private readonly context = new Map<string, boolean>();
  private waiting: NodeJS.Timeout | undefined;
  private unfold = true;

  constructor(
    private readonly engine: Engine,
    private readonly board: Board,
    private readonly health: HookHealth,
    private readonly runs: Runs,
  ) {
    super();
    this.impacts = new Impacts(engine.commands, isRestricted);
    this.own(vscode.window.registerFileDecorationProvider(ROW_DECORATIONS));
    this.own(board.onDidChange(() => this.update()));
    for (const part of [health, runs]) this.own(part.onDidChange(() => this.changed.fire(undefined)));
    this.own(runs.onTick(() => this.changed.fire([...this.areaRows.values()].filter(({ run }) => run))));
  }

  override dispose(): void {
    clearTimeout(this.waiting);
    super.dispose();
  }

  /** Opens the sidebar. Without areas, it exists only from here on. */
  async show(): Promise<void> {
    await vscode.commands.executeCommand('setContext', 'uaDrift.wanted', true);
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  showMore(row: unknown): void {
    const group = parentId(isObject(row) ? textOf(row.id) : '');
    this.lengths.set(group, (this.lengths.get(group) ?? PAGE_ROWS) + PAGE_ROWS);
    this.changed.fire(undefined);
  }

  async getChildren(row?: Row): Promise<Row[]> {
    this.settler.postpone();
    switch (row?.kind) {
      case undefined:
        this.areaRows = new Map(
          this.board.statuses.map((status) => [status.drift.area.dir, this.areaRow(status)]),
        );
        return [...hookRows(this.health.problems), ...this.areaRows.values()];
      case 'area':
        // The levels may have come since the row was sent.
        return rowsOfArea({ ...row, status: this.board.get(row.dir) ?? row.status }, isRestricted());
      case 'group':
        return rowsOfGroup(
          row,
          this.lengths.get(row.id) ?? PAGE_ROWS,
          row.group === 'outdated' ? await this.readOutdated(row.status) : undefined,
        );
      case 'file':
        return rowsOfFile(
          row,
          row.status.levels.get(row.path),
          await this.impacts.of(row.status, row.path),
          isRestricted(),
        );
      case 'note':
        return [];
    }
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return itemOf(row, this.unfold);
  }

  resolveTreeItem(item: vscode.TreeItem, row: Row): vscode.TreeItem {
    if (row.kind === 'area') item.tooltip = tooltipOf(row.status);
    if (row.kind === 'file') item.tooltip = fileTooltip(row);
    return item;
  }

  /** VS Code unfolds only rows that are new to it. So an area that turns stale gets a new id, unless it is selected. */
  private areaRow(status: AreaStatus): AreaRow {
    const { dir } = status.drift.area;
    const old = this.areaRows.get(dir);
    const turned = old && needsLook(status.drift) && !needsLook(old.status.drift);
    const renew = turned && !this.view.selection.some((row) => row.dir === dir);
    const id = renew ? `${dir} ${Date.now()}` : (old?.id ?? dir);
    return { kind: 'area', id, dir, status, run: this.runs.get(status.drift.area) };
  }

  private readOutdated({ drift: { area, version } }: AreaStatus): Promise<Map<string, string[]>> {
    const known = this.outdated.get(area.dir);
    if (known?.version === version) return known.files;
    const files = this.engine.commands
      .call('readOutdatedFiles', area)
      .catch(() => new Map<string, string[]>());
    this.outdated.set(area.dir, { version, files });
    return files;
  }

  /** Only what has changed is sent, since the window redraws its menus for each. */
  private setContext(values: Readonly<Record<string, boolean>>): void {
    for (const [key, value] of Object.entries(values)) {
      if (this.context.get(key) === value) continue;
      this.context.set(key, value);
      void vscode.commands.executeCommand('setContext', `uaDrift.${key}`, value);
    }
  }

  private update(): void {
    const { statuses } = this.board;
    const { badge } = summarize(statuses, 'any', isRestricted());
    this.unfold = badge <= MAX_UNFOLDED_AREAS;
    this.view.badge =
      badge > 0 ? { value: badge, tooltip: `${count(badge, 'graph')} out of date` } : undefined;
    const hasGraph = statuses.some(({ drift }) => drift.state !== 'unbuilt');
    this.setContext({ hasAreas: statuses.length > 0, hasGraph, hasDrift: badge > 0 });
    // A sidebar that is open should not vanish along with the last area.
    if (this.view.visible) this.setContext({ wanted: true });
    clearTimeout(this.waiting);
    const unjudged = statuses.filter(({ drift, report }) => drift.state === 'stale' && report !== drift);
    const grace = unjudged.every(({ report }) => report) ? SAME_FILES_GRACE_MS : LEVELS_GRACE_MS;
    this.waiting = setTimeout(() => this.redraw(), unjudged.length > 0 ? grace : 0);
  }

  /** While the list of areas stands, only those with news are drawn again. */
  private redraw(): void {
    const { statuses } = this.board;
    const rows = [...this.areaRows.values()];
    const outline = (some: readonly AreaStatus[]): string =>
      some.map(({ drift }) => `${drift.area.dir} ${needsLook(drift)}`).join('\0');
    if (outline(statuses) !== outline(rows.map(({ status }) => status))) {
      this.changed.fire(undefined);
      return;
    }
    const news = rows.filter((row) => row.status !== this.board.get(row.dir));
    for (const row of news) row.status = this.board.get(row.dir) ?? row.status;
    if (news.length > 0) this.changed.fire(news);
  }
}
