import type { ChildProcess } from 'node:child_process';
import spawn from 'cross-spawn';
import { codeOf, messageOf, UserError } from '../errors';
import { childEnvironment, isWindows, locateProgram } from '../platform';

export interface RunOptions {
  readonly cwd: string;
  readonly timeoutMs: number;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string | undefined;
  readonly signal?: AbortSignal;
  /** Receives stdout as it comes, in place of the result's `stdout`. If it throws, the process is ended. */
  readonly onOutput?: ((chunk: Buffer) => void) | undefined;
}

export interface RunResult {
  /** Null if a signal ended the process. */
  readonly code: number | null;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/** A process that did not run to its end. */
export class ProcessError extends UserError {
  constructor(
    readonly kind: 'missing' | 'timeout' | 'aborted' | 'failed',
    message: string,
  ) {
    super(message);
  }
}

const MAX_STDERR = 16_384;

/** Runs a program without a shell. At the time limit, or on abort, it is ended with all that it started. */
export function run(program: string, args: readonly string[], options: RunOptions): Promise<RunResult> {
  return new Promise((resolve, reject) => {
    const child = spawn(locate(program, options.env), args, {
      cwd: options.cwd,
      env: childEnvironment(options.env ?? process.env),
      stdio: [options.input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
      detached: !isWindows(),
      windowsHide: true,
    });
    const chunks: Buffer[] = [];
    let stderr = '';

    const release = (): void => {
      clearTimeout(timer);
      options.signal?.removeEventListener('abort', abort);
    };
    const fail = (error: ProcessError): void => {
      release();
      killTree(child);
      reject(error);
    };
    const abort = (): void => fail(new ProcessError('aborted', `${program} was stopped`));
    const timer = setTimeout(() => {
      const seconds = Math.round(options.timeoutMs / 1000);
      fail(new ProcessError('timeout', `${program} did not finish within ${seconds} s`));
    }, options.timeoutMs);

    child.on('error', (error) => fail(startError(program, error)));
    child.on('close', (code) => {
      release();
      resolve({ code, stdout: Buffer.concat(chunks), stderr });
    });
    child.stdout?.on('data', (chunk: Buffer) => {
      try {
        if (options.onOutput) options.onOutput(chunk);
        else chunks.push(chunk);
      } catch (error) {
        fail(new ProcessError('failed', `${program}: ${messageOf(error)}`));
      }
    });
    child.stderr?.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-MAX_STDERR)));
    // A program may exit without reading its input. Its exit code tells whether that was a failure.
    child.stdin?.on('error', () => undefined).end(options.input);
    options.signal?.addEventListener('abort', abort);
    if (options.signal?.aborted) abort();
  });
}

/** Hands the terminal to a program until it exits. The user ends it, so there is no time limit. */
export function runInTerminal(
  program: string,
  args: readonly string[],
  options: Pick<RunOptions, 'cwd' | 'env'>,
): Promise<number | null> {
  return new Promise((resolve, reject) => {
    const child = spawn(locate(program, options.env), args, {
      cwd: options.cwd,
      env: childEnvironment(options.env ?? process.env),
      stdio: 'inherit',
    });
    // Whoever stops this process means the program, which would otherwise go on by itself.
    const passOn = (): void => void child.kill('SIGTERM');
    process.once('SIGTERM', passOn);
    child
      .on('error', (error) => reject(startError(program, error)))
      .on('close', (code) => {
        process.off('SIGTERM', passOn);
        resolve(code);
      });
  });
}

/** Starts a program that outlives this one, with its output in a file. Node's message channel leads to it. */
export function startDetached(
  program: string,
  args: readonly string[],
  options: Pick<RunOptions, 'cwd' | 'env'> & { readonly output: number },
): ChildProcess {
  return spawn(locate(program, options.env), args, {
    cwd: options.cwd,
    env: childEnvironment(options.env ?? process.env),
    stdio: ['ignore', options.output, options.output, 'ipc'],
    detached: true,
    windowsHide: true,
  });
}

/** Asks a process to end, along with what it started. Windows has no way to ask, so there they are ended. */
export function stopProcess(pid: number): void {
  try {
    if (isWindows()) spawn.sync(locate('taskkill'), ['/pid', String(pid), '/t', '/f']);
    else process.kill(pid, 'SIGTERM');
  } catch {
    // It has already ended.
  }
}

/** The last thing that a failed process said, or else how it ended. */
export function lastWords({ code, stderr }: RunResult): string {
  const lines = stderr.trim().split(/\r?\n/);
  const said = lines.find((line) => /^(fatal|\w*error)\b/i.test(line)) ?? lines.at(-1) ?? '';
  return said.slice(0, 300) || (code === null ? 'it was killed' : `exit code ${code}`);
}

/** A path stays as it is. A bare name is never left to the system, which on Windows tries the working folder first. */
function locate(program: string, env = process.env): string {
  const found = /[\\/]/.test(program) ? program : locateProgram(program, env);
  if (found === undefined) throw new ProcessError('missing', `${program} was not found`);
  return found;
}

function startError(program: string, error: Error): ProcessError {
  return codeOf(error) === 'ENOENT'
    ? new ProcessError('missing', `${program} was not found`)
    : new ProcessError('failed', `${program} could not be started (${error.message})`);
}

function killTree(child: ChildProcess): void {
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream?.destroy();
  if (child.pid === undefined) return;
  try {
    if (isWindows()) stopProcess(child.pid);
    else process.kill(-child.pid, 'SIGKILL');
  } catch {
    // It has already ended.
  }
}
