import * as vscode from 'vscode';
import { printable } from '../../system/text';
import { inEditorWords } from '../../worker/command-names';
import { describeElapsed } from '../../worker/words';
import { Owner } from '../owner';
import { Scheduler } from '../state/scheduler';
import { parseError, readLines } from './log';

const POLL_MS = 500;
const CTRL_C = '\x03';
const CLEAR_LINE = '\r\x1b[K';
const STYLES = { red: '\x1b[31m', dim: '\x1b[2m', plain: '\x1b[0m' };

/** A run, as far as its terminal goes. */
export interface Followed {
  readonly name: string;
  /** What the editor calls the area. The CLI starts its lines about a root area with a dot. */
  readonly label: string;
  readonly log: string;
  readonly startedAt: number;
  readonly ended: Promise<unknown>;
  stop(): void;
}

/**
 * A terminal that follows a run's log, with a clock below it. The run is not the terminal's process, so it
 * outlives a reload. Ctrl-C stops it all the same, and so does the user's closing of the terminal.
 */
export class LogTerminal extends Owner {
  private readonly written = this.own(new vscode.EventEmitter<string>());
  private readonly closed = this.own(new vscode.EventEmitter<void>());
  private readonly drawing = this.own(new Scheduler(() => this.draw()));
  private readonly terminal: vscode.Terminal;
  private timer: NodeJS.Timeout | undefined;
  private shownLines = 0;
  private running = true;

  constructor(private readonly run: Followed) {
    super();
    const pty: vscode.Pseudoterminal = {
      onDidWrite: this.written.event,
      onDidClose: this.closed.event,
      open: () => this.follow(),
      close: () => clearInterval(this.timer),
      handleInput: (input) => {
        if (!this.running) this.closed.fire();
        else if (input.includes(CTRL_C)) run.stop();
      },
    };
    const iconPath = new vscode.ThemeIcon('sparkle');
    this.terminal = this.own(
      vscode.window.createTerminal({ name: run.name, pty, iconPath, isTransient: true }),
    );
    this.own(
      vscode.window.onDidCloseTerminal((terminal) => {
        const byUser = terminal.exitStatus?.reason === vscode.TerminalExitReason.User;
        if (terminal === this.terminal && byUser && this.running) run.stop();
      }),
    );
  }

  get isOpen(): boolean {
    return this.terminal.exitStatus === undefined;
  }

  show(): void {
    this.terminal.show(true);
  }

  override dispose(): void {
    clearInterval(this.timer);
    super.dispose();
  }

  private follow(): void {
    this.timer = setInterval(() => void this.drawing.now(), POLL_MS);
    void this.drawing.now();
    void this.run.ended.then(() => {
      this.running = false;
      clearInterval(this.timer);
      return this.drawing.now();
    });
  }

  private async draw(): Promise<void> {
    const { running } = this;
    const lines = (await readLines(this.run.log)).slice(this.shownLines);
    this.shownLines += lines.length;
    const footer = running
      ? `Running for ${describeElapsed(this.run.startedAt)}. Ctrl-C stops it.`
      : 'The run has ended: press any key to close this terminal.';
    const text = lines.map((line) => styled(line.replace(/^\.(?=:? )/, () => this.run.label))).join('');
    this.written.fire(`${CLEAR_LINE}${text}${STYLES.dim}${footer}${STYLES.plain}`);
  }
}

function styled(line: string): string {
  const error = parseError(line);
  const text = printable(inEditorWords(error ?? line));
  return error === undefined ? `${text}\r\n` : `${STYLES.red}${text}${STYLES.plain}\r\n`;
}
