import { ALIAS, LAUNCHER, NOTICE_SCRIPT, OWN_LAUNCHER, TEAM_FOLDER } from '../../hooks/layout';

// An agent starts us through a git alias. Such a command reads the same in sh, PowerShell and cmd, holds
// no path of this machine, and needs only git on PATH.

/** Whose copy of the program an entry starts. */
export type Owner = 'clone' | 'team';

const TEAM_ALIAS = `alias.${ALIAS}=!sh ${TEAM_FOLDER}/`;
const CLONE_COMMAND = new RegExp(`^git (-C \\S+ )?${ALIAS} (notice|mcp)\\b`);

/** The arguments of git that start the MCP server. */
export function serverArguments(owner: Owner, folder: string | undefined): string[] {
  return [
    ...(folder ? ['-C', folder] : []),
    ...(owner === 'team' ? ['-c', TEAM_ALIAS + LAUNCHER] : []),
    ALIAS,
    'mcp',
  ];
}

/**
 * The command that an agent runs for its notice. The team's for Claude Code has a script of its own: the
 * clone's launcher looks for that name in the settings, and then stays silent.
 */
export function noticeCommand(owner: Owner, folder: string | undefined, flags: readonly string[]): string {
  const git = ['git', ...(folder ? ['-C', folder] : [])];
  if (owner === 'clone') return [...git, ALIAS, 'notice', ...flags].join(' ');
  const [script, ...words] = flags.includes('--for') ? [LAUNCHER, 'notice'] : [NOTICE_SCRIPT];
  return [...git, '-c', `"${TEAM_ALIAS}${script}"`, ALIAS, ...words, ...flags].join(' ');
}

/** A notice of ours, one that the user wired by hand, or a team's own script. */
export function isNotice(command: string): boolean {
  return /ua-drift\b.* notice\b|ua-session-notice\.sh|ua-stale-check\.mjs/.test(command);
}

/**
 * Whose copy a command starts; undefined if no install wrote it. The first release's began with `cd … && sh`.
 */
export function findOwner(command: string): Owner | undefined {
  if (CLONE_COMMAND.test(command) || command.includes(`&& sh ${OWN_LAUNCHER}`)) return 'clone';
  const isTeams = command.includes(TEAM_ALIAS) || command.includes(`&& sh ${TEAM_FOLDER}/${NOTICE_SCRIPT}`);
  return isTeams ? 'team' : undefined;
}
