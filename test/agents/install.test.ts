import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { Project } from '../hooks/project';
import { testWith } from '../support/tools';

const ALL = ['--agents', 'claude,codex,cursor,gemini,copilot'];
const grouped = (settings) => settings.hooks.SessionStart[0].hooks[0].command;
const inContext = (output: string) => JSON.parse(output).hookSpecificOutput.additionalContext;

/** Where each agent's reference says that it finds a hook and a server, and what it takes from a hook's output. */
const READERS = {
  claude: {
    hook: (project: Project) => project.claudeCommands()[0],
    server: (project: Project) => project.json('.mcp.json').mcpServers,
    context: (output: string) => output,
  },
  codex: {
    hook: (project: Project) => grouped(project.json('.codex/hooks.json')),
    server: (project: Project) => parseToml(project.read('.codex/config.toml')).mcp_servers,
    context: inContext,
  },
  cursor: {
    hook: (project: Project) => project.json('.cursor/hooks.json').hooks.sessionStart[0].command,
    server: (project: Project) => project.json('.cursor/mcp.json').mcpServers,
    context: (output: string) => JSON.parse(output).additional_context,
  },
  gemini: {
    hook: (project: Project) => grouped(project.json('.gemini/settings.json')),
    server: (project: Project) => project.json('.gemini/settings.json').mcpServers,
    context: inContext,
  },
  copilot: {
    hook: (project: Project) => project.json('.github/hooks/ua-drift.json').hooks.SessionStart[0].command,
    server: (project: Project) => project.json('.vscode/mcp.json').servers,
    context: inContext,
  },
};

function startServer(project: Project, agent: string, input = '') {
  const { command, args } = READERS[agent].server(project)['ua-drift'];
  const words = args.map((word: string) => (word === '${workspaceFolder}' ? project.root : word));
  return project.run(command, words, { input });
}

test('the server has a type where the reference of the agent requires one', () => {
  const project = Project.installed(...ALL);
  const types = ['cursor', 'copilot'].map((agent) => READERS[agent].server(project)['ua-drift'].type);
  expect(types).toEqual(['stdio', 'stdio']);
});

describe.each([[[]], [['--shared']]])('install %j', (mode) => {
  test.each(Object.keys(READERS))('%s gets the notice in its form, and the server', (agent) => {
    const project = Project.installed(...mode, ...ALL).write({ 'api/a.ts': 'edited' });
    const { hook, context } = READERS[agent];
    const sees = () => context(project.shell(hook(project), { cwd: 'web', input: '{}' }).stdout);
    expect(sees()).toMatch(/^\[understand-anything\].*\n {2}- api: 1 changed/);

    const standIn = 'console.log(process.argv[2]); process.stdin.pipe(process.stdout)';
    project.write({ '.git/ua-drift/cli.js': standIn });
    expect(startServer(project, agent, 'request')).toEqual({ code: 0, stdout: 'mcp\nrequest', stderr: '' });

    project.write({ '.git/ua-drift/cli.js': '}{', 'scripts/hooks/ua-stale-check.mjs': '}{' });
    expect(sees()).toContain('were not checked');
  });

  test('the doctor examines each', () => {
    const { code, stdout } = Project.installed(...mode, ...ALL).cli(['doctor']);
    expect([code, stdout.match(/^ok +(\w+ )?(notice|server) /gm)?.length]).toEqual([0, 10]);
  });

  testWith('pwsh', 'the commands run in PowerShell too', (pwsh) => {
    const project = Project.installed(...mode, ...ALL).write({ 'api/a.ts': 'edited' });
    for (const { hook, context } of [READERS.claude, READERS.gemini]) {
      // Claude Code rewrites its placeholder in this way.
      const command = hook(project).replace('${CLAUDE', '${env:CLAUDE');
      const options = { env: { CLAUDE_PROJECT_DIR: project.root }, cwd: 'web' };
      expect(context(project.run(pwsh, ['-NoProfile', '-Command', command], options).stdout)).toContain(
        'api: 1 changed',
      );
    }
  });
});

test("the notice after a tool call is for both of Claude Code's shells", () => {
  const [{ matcher }] = Project.installed('--after-tool').json('.claude/settings.local.json').hooks
    .PostToolUse;
  expect(matcher.split('|')).toEqual(['Bash', 'PowerShell']);
});

test('only the agents that are named get anything, and an unknown one is refused', () => {
  const project = Project.create();
  expect(project.cli(['install', '--agents', 'cursor,vim'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('vim is none of'),
  });
  project.install('--agents', 'Cursor');
  expect(['.cursor', '.claude', '.mcp.json'].map((file) => project.exists(file))).toEqual([
    true,
    false,
    false,
  ]);
});

test("a tracked file is edited only for the team, and the user's own entry for us stays", () => {
  const own = '{ "mcpServers": { "ua-drift": { "command": "npx", "args": ["ua-drift", "mcp"] } } }';
  const project = Project.create({ '.mcp.json': '{}\n', '.cursor/mcp.json': own });
  expect(project.install('--agents', 'claude,cursor').match(/.* is under version control/g)).toEqual([
    '.mcp.json is under version control',
  ]);
  expect(project.status()).toBe('');
  project.install('--shared', '--agents', 'claude,cursor');
  expect([project.read('.mcp.json'), project.read('.cursor/mcp.json')]).toEqual([
    expect.stringContaining('ua-drift'),
    own,
  ]);
});

test("the team's entries take the place of the clone's, and git sees the files", () => {
  const project = Project.installed(...ALL);
  project.install('--shared', ...ALL);
  expect(project.read('.gemini/settings.json').match(/"command": "git.*/g)).toHaveLength(2);
  expect(project.status()).toMatch(/\.codex\/config.toml[^]*\.gemini\/settings.json[^]*\.mcp.json/);
});

test('a server that the user added later outlives an uninstall', () => {
  const project = Project.installed(...ALL);
  project.editJson('.cursor/mcp.json', ({ mcpServers }) => (mcpServers.mine = { command: 'x' })).uninstall();
  expect([project.json('.cursor/mcp.json'), project.status()]).toEqual([
    { mcpServers: { mine: { command: 'x' } } },
    '?? .cursor/mcp.json',
  ]);
});

test("a teammate without the full CLI is told so, and uninstalls none of the team's entries", () => {
  const clone = Project.installed('--shared', ...ALL).clone();
  clone.shell('node scripts/hooks/ua-stale-check.mjs install');
  expect(startServer(clone, 'codex')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs the full CLI'),
  });
  expect(clone.problems()).toHaveLength(5);
  clone.install();
  expect(clone.problems()).toEqual([]);
  clone.uninstall();
  expect(clone.status()).toBe('');
});

test('the doctor vouches for no file that its agent may not read', () => {
  const commented = '// Mine.\n{}\n';
  const project = Project.create({
    '.codex/config.toml': 'model = \n',
    '.mcp.json': commented,
    '.gemini/settings.json': commented,
  });
  project.install('--shared', ...ALL);
  expect(project.read('.codex/config.toml')).toBe('model = \n');
  const { stdout } = project.cli(['doctor']);
  expect(stdout).toMatch(/^problem +codex server .* does not parse/m);
  expect(stdout).toMatch(/^note +claude server .* has comments/m);
  expect(stdout).toMatch(/^ok +gemini server/m);
});
