import * as vscode from 'vscode';
import { textOf } from '../system/json';
import type { Surroundings } from './state/monitor';
import type { WarnOn } from './state/summary';

const SECTION = 'uaDrift';
const DAY_S = 86_400;

export interface Settings {
  readonly warnOn: WarnOn;
  readonly autoSync: 'off' | 'cosmetic' | 'all';
  readonly hover: boolean;
  readonly codeLens: boolean;
  readonly depth: number;
  readonly scanner: 'builtin' | 'plugin';
  /** Empty for the default. */
  readonly pluginCommand: string;
  readonly agentCommand: string;
  /** How long a model may take for one batch. */
  readonly timeLimitSeconds: number;
}

/** The settings as they are now. A value of the wrong kind counts as the default. */
export function readSettings(): Settings {
  const configuration = vscode.workspace.getConfiguration(SECTION);
  const [warnOn, autoSync] = [configuration.get('warnOn'), configuration.get('autoSync')];
  const numberOf = (name: string, fits: (value: number) => boolean): number => {
    const value = configuration.get(name);
    return typeof value === 'number' && fits(value)
      ? value
      : Number(configuration.inspect(name)?.defaultValue);
  };
  return {
    warnOn: warnOn === 'any' || warnOn === 'committed' ? warnOn : 'committedStructural',
    // The first release's setting was a switch.
    autoSync:
      autoSync === 'all' || autoSync === 'cosmetic' ? autoSync : autoSync === true ? 'cosmetic' : 'off',
    depth: numberOf('depth', (depth) => Number.isInteger(depth) && depth >= 0),
    hover: configuration.get('hover') !== false,
    codeLens: configuration.get('codeLens') === true,
    scanner: configuration.get('scanner') === 'plugin' ? 'plugin' : 'builtin',
    pluginCommand: textOf(configuration.get('pluginCommand')).trim(),
    agentCommand: textOf(configuration.get('agentCommand')).trim(),
    timeLimitSeconds: numberOf('timeLimitSeconds', (seconds) => seconds > 0 && seconds <= DAY_S),
  };
}

export function onDidChangeSettings(
  names: readonly (keyof Settings)[],
  listener: () => void,
): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (names.some((name) => event.affectsConfiguration(`${SECTION}.${name}`))) listener();
  });
}

export function openSetting(name: keyof Settings): Thenable<unknown> {
  return vscode.commands.executeCommand('workbench.action.openSettings', `${SECTION}.${name}`);
}

export function isRestricted(): boolean {
  return !vscode.workspace.isTrusted;
}

export function readSurroundings(): Surroundings {
  const { depth, scanner } = readSettings();
  const folders = (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === 'file')
    .map(({ uri, name }) => ({ opened: uri.fsPath, name }));
  return { folders, depth, scanner, restricted: isRestricted() };
}
