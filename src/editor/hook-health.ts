import path from 'node:path';
import * as vscode from 'vscode';
import type { Finding } from '../hooks/finding';
import { uniqueBy } from '../system/collections';
import { messageOf } from '../system/errors';
import type { Repository } from '../system/git/repository';
import type { Engine } from './engine/engine';
import { Owner } from './owner';
import { isRestricted } from './settings';
import type { Board } from './state/board';
import { Scheduler } from './state/scheduler';
import { Watchers } from './watchers';

/** Knows which of the areas' repositories have hooks that cannot run. */
export class HookHealth extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  private readonly scheduler = this.own(new Scheduler(() => this.examine()));
  private readonly watchers = this.own(new Watchers(() => this.scheduler.soon()));
  private found = new Map<string, Finding>();

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly engine: Engine,
    private readonly board: Board,
    private readonly log: vscode.LogOutputChannel,
  ) {
    super();
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(() => this.scheduler.soon()));
    this.own(
      board.onDidChangeLayout(() => {
        this.watchers.set(
          this.repositories.flatMap(({ top, commonDir }) => [
            [commonDir, '{config,hooks,ua-drift}'],
            [path.join(commonDir, 'hooks'), '*'],
            [top, '{.husky,.githooks}'],
          ]),
        );
        this.scheduler.soon();
      }),
    );
  }

  get repositories(): Repository[] {
    return uniqueBy(
      this.board.layout.areas.flatMap((area) => area.repository ?? []),
      (repository) => repository.top,
    );
  }

  /** By the repository's top. */
  get problems(): ReadonlyMap<string, Finding> {
    return this.found;
  }

  check(): Promise<void> {
    return this.scheduler.now();
  }

  private async examine(): Promise<void> {
    const found = new Map<string, Finding>();
    for (const { top } of isRestricted() ? [] : this.repositories) {
      try {
        const problem = await this.engine.checks.call('hooksProblem', top);
        if (problem) found.set(top, problem);
      } catch (error) {
        this.log.warn(`The hooks of ${top} could not be examined: ${messageOf(error)}`);
      }
    }
    const news = found.size > 0 || this.found.size > 0;
    this.found = found;
    if (news) this.changed.fire();
  }
}
