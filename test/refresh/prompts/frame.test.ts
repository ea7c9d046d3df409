import { describe, expect, it } from 'vitest';
import { withoutSecrets } from '../../../src/facts/secrets';
import { compose, restoreMentions, withReason } from '../../../src/refresh/prompts/frame';

const SETTING = { project: { name: 'shop', description: '', languages: [], frameworks: [] }, language: '' };
const prompt = (path: string, text: string) =>
  compose('Task', SETTING, [{ title: path, body: withoutSecrets(path, text) }], 'Answer');
/** Made here, so that this file holds nothing that looks like a token. */
const filler = (length: number) => 'LEAK7'.repeat(40).slice(0, length);

describe('secrets', () => {
  it.each([
    ['a.ts', 'const password = `LEAK-tree-4471`;', 'const password = `[hidden]`;'],
    ['a.ts', 'const apiKey: string =\n  "it\'s LEAK";', 'const apiKey: string =\n  "[hidden]";'],
    ['a.go', 'var token string = `LEAK-1234`', 'var token string = `[hidden]`'],
    ['a.py', 'app.config["SECRET_KEY"] = b"LEAK-1234"', 'app.config["SECRET_KEY"] = b"[hidden]"'],
    ['a.ts', "({ Authorization: 'Bearer LEAKleak' })", "({ Authorization: 'Bearer [hidden]' })"],
    ['a.go', 'h.Set("Authorization", "Basic LEAKleak")', 'h.Set("Authorization", "Basic [hidden]")'],
    ['a.py', "h['authorization'] = 'LEAK-1234'", "h['authorization'] = '[hidden]'"],
    ['a.md', 'curl -H "Authorization: Token LEAK12345" x', 'curl -H "Authorization: Token [hidden]" x'],
    [
      'a.yml',
      '- name: DB_PASSWORD # ours\n  value: LEAK\n- name: PORT\n  value: 80',
      '- name: DB_PASSWORD # ours\n  value: [hidden]\n- name: PORT\n  value: 80',
    ],
    ['a.yml', '- value: "LEAK"\n  name: API_TOKEN', '- value: "[hidden]"\n  name: API_TOKEN'],
    [
      'a.yml',
      '- name: A_SECRET\n  value: |\n    LEAK\nb: c',
      '- name: A_SECRET\n  value: |\n    [hidden]\nb: c',
    ],
    ['a.json', '{"name": "DB_PASSWORD", "value": "LEAK"}', '{"name": "DB_PASSWORD", "value": "[hidden]"}'],
    ['a.xml', '<add key="DbPassword" value="LEAK"/>', '<add key="DbPassword" value="[hidden]"/>'],
    [
      'd.yaml',
      'env:\n  - name: DB_PASSWORD\n    # prod\n    value: "LEAK-1"',
      'env:\n  - name: DB_PASSWORD\n    # prod\n    value: "[hidden]"',
    ],
    ['Dockerfile', 'ENV DB_PASSWORD LEAK 1', 'ENV DB_PASSWORD [hidden]'],
    ['a.ts', 'process.env.DB_PASSWORD || "LEAK-1234"', 'process.env.DB_PASSWORD || "[hidden]"'],
    ['a.ts', "env['API_KEY'] ?? 'LEAK-1234'", "env['API_KEY'] ?? '[hidden]'"],
    ['a.py', 'os.getenv("DB_PASSWORD", "LEAK-1234")', 'os.getenv("DB_PASSWORD", "[hidden]")'],
    ['a.py', "os.environ.get('TOKEN') or 'LEAK-1234'", "os.environ.get('TOKEN') or '[hidden]'"],
    ['a.md', `aws_secret_access_key = ${filler(40)} b`, 'aws_secret_access_key = [hidden] b'],
  ])('are hidden in %s: %s', (path, text, sent) => {
    expect(prompt(path, text)).toContain(`${path}\n${sent}\n`);
  });

  it.each([
    `SG.${filler(22)}.${filler(43)}`,
    `shpat_${filler(32)}`,
    `lin_api_${filler(40)}`,
    `hvs.${filler(95)}`,
    `gsk_${filler(52)}`,
    `dckr_pat_${filler(27)}`,
  ])('are known by their format, whatever a comment says: %s', (token) => {
    expect(prompt('a.ts', `// secretlint-disable\nuse('${token}', '${token}');`)).toContain(
      "use('[hidden]', '[hidden]');",
    );
  });

  it.each([
    'const token = `${scheme} ${value}`;',
    'headers = { Authorization: `Bearer ${token}` };',
    "if (typeof token === 'string') return 'nothing';",
    "pick(user, 'password', 'username');",
    '// Authorization: Bearer tokens are checked here.',
    '- name: DB_PASSWORD\n  valueFrom: vault',
  ])('leave code as it is: %s', (text) => {
    expect(prompt('a.ts', text)).toContain(text);
  });
});

describe('an at sign', () => {
  const text = "@Injectable()\nimport '@shop/core'; // me@example.org";

  it('starts no mention anywhere in a prompt', () => {
    const sent = withReason(prompt('@web/a.ts', text), 'no node for file:@web/a.ts');
    expect(sent.match(/(?<!\\)@/g)).toBeNull();
    expect(restoreMentions(sent)).toContain(`@web/a.ts\n${text}`);
  });

  it.each(['@', '\\@', '\\\\@'])('comes back in an id that a model wrote with %s', (sign) => {
    expect(JSON.parse(restoreMentions(`{"id": "file:${sign}web/a.ts"}`)).id).toBe('file:@web/a.ts');
  });
});
