import fs from 'node:fs';
import path from 'node:path';

// What differs on Windows. It is all read from `process.platform` and the environment at the time of the
// call, so that tests can play either platform.

export function isWindows(): boolean {
  return process.platform === 'win32';
}

const found = new Map<string, string>();

/**
 * The file of a program, given by its absolute path or by its name on PATH. The working folder is never searched, not even through a
 * relative entry: it may be a stranger's repository. The package `which` does search it on Windows.
 */
export function locateProgram(name: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  if (path.isAbsolute(name)) return fileNames(name, env).find(isRunnable);
  const folders = variable(env, 'PATH') ?? '';
  const key = [process.platform, folders, name].join('\0');
  const known = found.get(key);
  if (known !== undefined && isRunnable(known)) return known;
  const program = folders
    .split(isWindows() ? ';' : ':')
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => path.isAbsolute(folder))
    .flatMap((folder) => fileNames(name, env).map((file) => path.join(folder, file)))
    .find(isRunnable);
  if (program !== undefined) found.set(key, program);
  return program;
}

/** The environment for a program that we start. npm's launchers on Windows call `node` by its bare name. */
export function childEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return isWindows() ? { ...env, NoDefaultCurrentDirectoryInExePath: '1' } : env;
}

/** Whether printed commands are for PowerShell. Git Bash sets SHELL; elsewhere, PowerShell sets PSModulePath. */
export function usesPowerShell(): boolean {
  const { SHELL, PSModulePath } = process.env;
  return isWindows() ? !SHELL : PSModulePath !== undefined;
}

function fileNames(name: string, env: NodeJS.ProcessEnv): string[] {
  if (!isWindows()) return [name];
  const types = (variable(env, 'PATHEXT') ?? '.COM;.EXE;.BAT;.CMD').toLowerCase().split(';').filter(Boolean);
  return types.includes(path.extname(name).toLowerCase()) ? [name] : types.map((type) => name + type);
}

/** Windows ignores the case of a variable's name, and a copy of its environment does not. */
function variable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  return isWindows() ? Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1] : env[name];
}

function isRunnable(file: string): boolean {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() === true && (isWindows() || (stats.mode & 0o111) !== 0);
  } catch {
    return false;
  }
}
