import { UserError } from '../errors';
import { lastWords, ProcessError, run } from '../programs/process';

const TIMEOUT_MS = 30_000;

/** Git sets these for its hooks. They would tie every command to the hook's repository and index. */
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|\w+_PATHSPECS)$/;

export interface GitOptions {
  readonly input?: string;
  /** Exit codes other than 0 that are answers and not failures. */
  readonly accept?: readonly number[];
  readonly onOutput?: (chunk: Buffer) => void;
}

/** Runs git in one folder, without taking its locks or reaching the network. */
export class Git {
  private readonly env = gitEnvironment();
  /** Once git has hung, every further call would only wait as long again. */
  private hung: ProcessError | undefined;

  /** @param deadline The time, as from `Date.now()`, after which no command may still run. */
  constructor(
    private readonly folder: string,
    private readonly deadline = Infinity,
  ) {}

  async text(args: readonly string[], { input, accept = [], onOutput }: GitOptions = {}): Promise<string> {
    if (this.hung) throw this.hung;
    const timeoutMs = Math.max(1, Math.min(TIMEOUT_MS, this.deadline - Date.now()));
    try {
      const result = await run('git', args, { cwd: this.folder, env: this.env, timeoutMs, input, onOutput });
      if (result.code === 0 || accept.includes(result.code ?? NaN)) return result.stdout.toString();
      const command = args.find((arg) => !arg.startsWith('-')) ?? '';
      const [remedy] = /git config --global --add safe\.directory .*/.exec(result.stderr) ?? [];
      const advice = remedy ? `. If you trust its owner, run \`${remedy.trim()}\`` : '';
      throw new UserError(`git ${command} failed (${lastWords(result)})${advice}`);
    } catch (error) {
      if (error instanceof ProcessError && error.kind === 'timeout') this.hung = error;
      throw error;
    }
  }

  /** The records of a command that was given `-z`. */
  async records(args: readonly string[], options?: GitOptions): Promise<string[]> {
    const records = (await this.text(args, options)).split('\0');
    if (records.pop() !== '') throw new UserError('git gave a cut-off answer');
    return records;
  }
}

/** The environment in which git, or a program that runs git, finds its repository by its folder. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name))),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    // A partial clone fetches missing objects on its own. Older git knows only the second switch.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
    LC_ALL: 'C',
  };
}

/** Pathspecs for exactly these paths, or for the wider folders where they would overflow a command line. */
export function pathspecs(paths: readonly string[], wider: readonly string[] = []): string[] {
  const fits = (list: readonly string[]): boolean => list.length <= 100 && list.join().length < 6000;
  const chosen = [paths, wider].find(fits) ?? [];
  return chosen.includes('') ? [] : ['--', ...chosen.map((file) => `:(literal)${file}`)];
}
