import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../system/errors';
import { readNames, readPlainFile, remove } from '../system/files';
import { gitEnvironment } from '../system/git/git';
import { isArray, objectsOf, textOf } from '../system/json';
import { cleanPath } from '../system/paths';
import { lastWords, run } from '../system/programs/process';
import { printable } from '../system/text';
import type { Area } from './area';
import { parseOptionalObject } from './data-files';

const SCANNER = 'skills/understand/scan-project.mjs';
const PLANNER = 'skills/understand/prepare-incremental.mjs';

/** The two kinds of incremental run, each named for the version in which it was read. */
export type PluginVersion = '2.9.4' | '2.9.7';

/** What an agent is told so that the plugin refreshes an area. */
export function pluginPrompt(areaName: string, { full = false, wiki = false } = {}): string {
  const name = printable(areaName.startsWith('-') ? `./${areaName}` : areaName);
  return `/understand-anything:understand${wiki ? '-knowledge' : ''} ${/[\s"]/.test(name) ? JSON.stringify(name) : name}${full ? ' --full' : ''}`;
}

/** What an agent is told so that the plugin writes a new domain graph. It takes no area, and works where the agent is. */
export const DOMAIN_PROMPT = '/understand-anything:understand-domain';

/** The folder of the installed Understand-Anything plugin. */
export function locatePlugin(): string | undefined {
  const { UA_PLUGIN_ROOT } = process.env;
  const candidates = UA_PLUGIN_ROOT ? [path.resolve(UA_PLUGIN_ROOT)] : usualPlaces();
  return candidates.find((folder) => fs.existsSync(path.join(folder, SCANNER)));
}

/** How the installed plugin runs; undefined if none is found, or its files do not say. */
export function readPluginVersion(): PluginVersion | undefined {
  const plugin = locatePlugin();
  if (!plugin) return undefined;
  if (fs.existsSync(path.join(plugin, PLANNER))) return '2.9.7';
  const version = ['.claude-plugin/plugin.json', 'package.json']
    .map((name) => readVersion(path.join(plugin, name)))
    .find((found) => /^\d/.test(found));
  if (!version) return undefined;
  const compare = (other: PluginVersion): number => version.localeCompare(other, 'en', { numeric: true });
  return compare('2.9.7') >= 0 ? '2.9.7' : compare('2.9.4') <= 0 ? '2.9.4' : undefined;
}

function readVersion(manifest: string): string {
  try {
    return textOf(parseOptionalObject(fs.readFileSync(manifest)).version);
  } catch {
    return '';
  }
}

/** The files in scope, as the plugin's own scanner lists them. */
export async function scanWithPlugin(area: Area, deadline: number): Promise<string[]> {
  const plugin = locatePlugin();
  if (!plugin) throw new UserError("the plugin's scanner was not found");
  const temp = fs.mkdtempSync(path.join(os.tmpdir(), 'ua-drift-'));
  try {
    const output = path.join(temp, 'scan.json');
    const result = await run(process.execPath, [path.join(plugin, SCANNER), area.dir, output], {
      cwd: area.dir,
      env: { ...gitEnvironment(), ELECTRON_RUN_AS_NODE: '1' },
      timeoutMs: Math.min(120_000, deadline - Date.now()),
    });
    if (result.code !== 0) throw new UserError(`the plugin's scanner failed (${lastWords(result)})`);
    const { files } = parseOptionalObject(readPlainFile(output));
    if (!isArray(files)) throw new UserError("the plugin's scanner gave no list of files");
    return objectsOf(files)
      .flatMap((file) => cleanPath(textOf(file.path)) ?? [])
      .sort();
  } finally {
    remove(temp);
  }
}

function usualPlaces(): string[] {
  const home = os.homedir();
  const skills = ['.agents', '.copilot'].map((folder) => path.join(home, folder, 'skills/understand'));
  const plugins = path.join(process.env.CLAUDE_CONFIG_DIR ?? path.join(home, '.claude'), 'plugins');
  const inside = (folder: string): string[] => readNames(folder).map((name) => path.join(folder, name));
  const installed = inside(path.join(plugins, 'cache')).flatMap((market) =>
    inside(path.join(market, 'understand-anything')),
  );
  const newestFirst = installed.sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return [
    ...(process.env.CLAUDE_PLUGIN_ROOT ? [process.env.CLAUDE_PLUGIN_ROOT] : []),
    path.join(home, '.understand-anything-plugin'),
    ...skills
      .filter((skill) => fs.existsSync(skill))
      .map((skill) => path.join(fs.realpathSync(skill), '../..')),
    ...['.codex', '.opencode', '.pi', ''].map((folder) =>
      path.join(home, folder, 'understand-anything/understand-anything-plugin'),
    ),
    ...newestFirst,
    ...inside(path.join(plugins, 'marketplaces')).map((market) =>
      path.join(market, 'understand-anything-plugin'),
    ),
  ];
}
