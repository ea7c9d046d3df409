import path from 'node:path';
import * as vscode from 'vscode';
import { relativeWithin } from '../system/paths';
import { Owner } from './owner';
import type { Monitor } from './state/monitor';

// The part of the built-in Git extension's API that is used here (its git.d.ts has the rest).

interface GitExtension {
  readonly enabled: boolean;
  readonly onDidChangeEnablement: vscode.Event<boolean>;
  getAPI(version: 1): {
    readonly repositories: readonly GitRepository[];
    readonly onDidOpenRepository: vscode.Event<GitRepository>;
    readonly onDidCloseRepository: vscode.Event<GitRepository>;
  };
}

interface GitRepository {
  readonly rootUri: vscode.Uri;
  readonly state: {
    readonly HEAD: { readonly commit?: string } | undefined;
    readonly indexChanges: readonly { readonly uri: vscode.Uri }[];
    readonly workingTreeChanges: readonly { readonly uri: vscode.Uri }[];
    /** Filled only if `git.untrackedChanges` is `separate`. */
    readonly untrackedChanges: readonly { readonly uri: vscode.Uri }[];
    readonly onDidChange: vscode.Event<void>;
  };
}

const MAX_NOTICED = 10_000;

/**
 * Follows the Git extension, if it runs. It reports later than the file watchers do, and after every
 * save as well, so only what they have missed is passed on.
 */
export class GitStates extends Owner {
  private readonly followed = new Map<string, vscode.Disposable>();
  private readonly noticed = new Set<string>();

  constructor(private readonly monitor: Monitor) {
    super();
    // It is no dependency: Restricted Mode would then disable this extension along with it.
    const arrival = this.own(vscode.extensions.onDidChange(() => connect()));
    const connect = (): void => {
      const extension = vscode.extensions.getExtension<GitExtension>('vscode.git');
      if (!extension) return;
      arrival.dispose();
      extension.activate().then(
        (git) => this.whenEnabled(git),
        () => undefined,
      );
    };
    connect();
  }

  alreadyNoticed(uri: vscode.Uri): void {
    if (this.noticed.size >= MAX_NOTICED) this.noticed.clear();
    if (this.followed.size > 0) this.noticed.add(uri.fsPath);
  }

  override dispose(): void {
    for (const subscription of this.followed.values()) subscription.dispose();
    super.dispose();
  }

  private whenEnabled(git: GitExtension): void {
    if (!git.enabled) {
      const waiting = this.own(
        git.onDidChangeEnablement(() => {
          waiting.dispose();
          this.whenEnabled(git);
        }),
      );
      return;
    }
    const api = git.getAPI(1);
    for (const repository of api.repositories) this.follow(repository);
    this.own(api.onDidOpenRepository((repository) => this.follow(repository)));
    this.own(api.onDidCloseRepository((repository) => this.forget(repository)));
  }

  private follow(repository: GitRepository): void {
    const { rootUri, state } = repository;
    const read = (): { head: string | undefined; dirty: Set<string> } => ({
      head: state.HEAD?.commit,
      dirty: new Set(
        [...state.indexChanges, ...state.workingTreeChanges, ...state.untrackedChanges].map(
          ({ uri }) => uri.fsPath,
        ),
      ),
    });
    let before = read();
    const compare = (): void => {
      const now = read();
      if (now.head !== before.head) {
        this.noticeHead(rootUri, now.head);
      } else {
        // A stash or a hard reset shows only in which files have changes.
        for (const file of [...before.dirty, ...now.dirty]) {
          const changed = before.dirty.has(file) !== now.dirty.has(file);
          if (changed && !this.noticed.delete(file)) this.monitor.notice(file, 'change');
        }
      }
      before = now;
    };
    this.forget(repository);
    this.followed.set(rootUri.fsPath, state.onDidChange(compare));
  }

  private forget({ rootUri }: GitRepository): void {
    this.followed.get(rootUri.fsPath)?.dispose();
    this.followed.delete(rootUri.fsPath);
  }

  private noticeHead(rootUri: vscode.Uri, head: string | undefined): void {
    const { board } = this.monitor;
    const top = board.toReal(rootUri.fsPath);
    for (const { drift } of board.statuses) {
      const { repository } = drift.area;
      if (repository && drift.headCommit !== (head ?? null) && relativeWithin(repository.top, top) === '') {
        this.monitor.notice(path.join(repository.gitDir, 'HEAD'), 'change');
      }
    }
  }
}
