import fs from 'node:fs';
import path from 'node:path';
import { type Area, CONFIG_FILE, DATA_FOLDERS, dataPath, gitPath, MARKER_FILE, rootPath } from '../area/area';
import { readOptionalObject } from '../area/data-files';
import { DEFAULT_DEPTH, locateAreas } from '../area/locate';
import { locatePlugin } from '../area/plugin';
import { checkAreas } from '../drift/check';
import type { AreaDrift } from '../drift/types';
import { describeDamage, describeDrift } from '../drift/wording';
import { messageOf } from '../system/errors';
import { Git } from '../system/git/git';
import { isTracked } from '../system/git/queries';
import { areaArgument } from '../system/programs/invocation';
import { locateRepository } from '../system/git/repository';
import { shellLine } from '../system/programs/shell';
import type { Finding } from '../hooks/finding';
import { examineHooks } from './health';
import { readInstalledDepth } from '../hooks/record';

const OLDEST = { git: '2.28', Node: '20.18' };

/** Examines git, Node, the plugin, each area, the hooks, the merge driver and the agents. It changes nothing. */
export async function diagnose(root: string, depth = DEFAULT_DEPTH): Promise<Finding[]> {
  const git = await examineGit(root);
  const areas = locateAreas(root, Math.max(depth, readInstalledDepth(root)));
  const drifts = await checkAreas(areas, { markers: 'none' });
  const findings = [git, examineVersion('Node', process.versions.node), examinePlugin()];
  if (drifts.length === 0) findings.push({ level: 'note', subject: 'areas', message: 'None was found.' });
  for (const drift of drifts) {
    findings.push(examineDrift(drift), ...examineDataFolder(drift.area));
    if (git.level === 'ok') findings.push(...(await examineMarker(drift.area)));
  }
  return git.level === 'ok' ? [...findings, ...(await examineHooks(root, areas))] : findings;
}

async function examineGit(root: string): Promise<Finding> {
  const subject = 'git';
  try {
    const git = new Git(root);
    const message = (await git.text(['--version'])).trim().replace(/^git version /, '');
    if (!locateRepository(root)) {
      return {
        level: 'note',
        subject,
        message: `${message}. This folder is in no repository, so it has no hooks.`,
      };
    }
    await git.text(['rev-parse', '--git-dir']);
    return examineVersion(subject, message);
  } catch (error) {
    return {
      level: 'problem',
      subject,
      message: `${messageOf(error)}.`,
      fix: 'Get `git status` to work here.',
    };
  }
}

function examineVersion(subject: keyof typeof OLDEST, version: string): Finding {
  const oldest = OLDEST[subject];
  if (version.localeCompare(oldest, 'en', { numeric: true }) >= 0)
    return { level: 'ok', subject, message: version };
  return {
    level: 'problem',
    subject,
    message: `${version} is too old.`,
    fix: `Install ${subject} ${oldest} or later.`,
  };
}

function examinePlugin(): Finding {
  const subject = 'plugin';
  const folder = locatePlugin();
  if (folder) return { level: 'ok', subject, message: folder };
  if (process.env.UA_PLUGIN_ROOT) {
    const message = `UA_PLUGIN_ROOT is ${process.env.UA_PLUGIN_ROOT}, which does not hold Understand-Anything.`;
    return { level: 'problem', subject, message, fix: "Set it to the plugin's folder, or unset it." };
  }
  return {
    level: 'note',
    subject,
    message: 'Understand-Anything was not found. Checks and refreshes with an agent work without it.',
    fix: 'To refresh with the plugin, install it, or set UA_PLUGIN_ROOT to its folder.',
  };
}

function examineDrift(drift: AreaDrift): Finding {
  const subject = drift.area.name;
  const name = areaArgument(drift.area);
  if (drift.reason !== null) {
    const message = `${describeDrift(drift)}: ${drift.reason}`;
    return {
      level: 'problem',
      subject,
      message,
      fix: 'Remove the cause, then check it.',
      command: ['check', name],
    };
  }
  if (drift.damage) {
    const message = `damaged: ${describeDamage(drift.damage)}`;
    return { level: 'problem', subject, message, fix: 'Repair it.', command: ['repair', name] };
  }
  if (drift.state === 'fresh') return { level: 'ok', subject, message: 'fresh' };
  return {
    level: 'note',
    subject,
    message: `${drift.state === 'stale' ? 'stale: ' : ''}${describeDrift(drift)}`,
  };
}

function examineDataFolder(area: Area): Finding[] {
  const findings: Finding[] = [];
  const subject = area.name;
  if (readOptionalObject(area, CONFIG_FILE).autoUpdate === true) {
    findings.push({
      level: 'problem',
      subject,
      message: "The plugin's autoUpdate is on: the agent spends tokens after commits without asking.",
      fix: `Set "autoUpdate" to false in ${rootPath(area, dataPath(area, CONFIG_FILE))}.`,
    });
  }
  const used = path.basename(area.dataDir);
  const unused = DATA_FOLDERS.find((name) => name !== used && fs.existsSync(path.join(area.dir, name)));
  if (unused) {
    findings.push({
      level: 'problem',
      subject,
      message: `It has both data folders, ${used} and ${unused}, and only ${used} is checked.`,
      fix: `Keep the one with the graph that you want, and move the other away: probably ${rootPath(area, unused)}.`,
    });
  }
  return findings;
}

async function examineMarker(area: Area): Promise<Finding[]> {
  if (!area.repository) return [];
  const marker = dataPath(area, MARKER_FILE);
  if (!(await isTracked(new Git(area.repository.top), gitPath(area, marker)))) return [];
  const untrack = shellLine(['git', '-C', area.dir.replaceAll(path.sep, '/'), 'rm', '--cached', marker]);
  return [
    {
      level: 'problem',
      subject: area.name,
      message: `Git tracks ${rootPath(area, marker)}, so it is not kept current.`,
      fix: `Run \`${untrack}\`, and commit.`,
    },
  ];
}
