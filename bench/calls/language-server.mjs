// Prints the calls that a language server finds: it is asked for the definition of each name before a bracket.
// Usage: node language-server.mjs <folder> <py|dart> <server> [arguments…]
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import glob from 'fast-glob';

const LANGUAGES = {
  py: { id: 'python', callee: /(?<!\b(?:def|class) )\b\w+(?=\()|(?<=^ *@[\w.]*)\b\w+$/g },
  dart: { id: 'dart', callee: /(?<![\w$])(?<!@[\w.]*)[\w$]+(?=(?:<[^()=]*>)?\()/g },
};

const [folder, extension, command, ...args] = process.argv.slice(2);
const root = path.resolve(folder);
const server = spawn(command, args, { cwd: root, stdio: ['pipe', 'pipe', 'inherit'] });
const waiting = new Map();

function send(message) {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

function ask(method, params) {
  const id = waiting.size;
  send({ id, method, params });
  return new Promise((resolve) => waiting.set(id, resolve));
}

let received = Buffer.alloc(0);
server.stdout.on('data', (chunk) => {
  received = Buffer.concat([received, chunk]);
  for (let start; (start = received.indexOf('\r\n\r\n') + 4) >= 4;) {
    const end = start + Number(/Content-Length: (\d+)/.exec(received.toString('ascii', 0, start))[1]);
    if (received.length < end) return;
    const { id, method, result, error } = JSON.parse(received.toString('utf8', start, end));
    received = received.subarray(end);
    if (error) console.error(error.message);
    if (!method) waiting.get(id)(result);
    else if (id !== undefined) send({ id, result: null });
  }
});

const rootUri = pathToFileURL(root).href;
await ask('initialize', {
  processId: process.pid,
  rootUri,
  workspaceFolders: [{ uri: rootUri, name: 'root' }],
  capabilities: {},
});
send({ method: 'initialized', params: {} });
const { id: languageId, callee } = LANGUAGES[extension];
for (const file of glob.sync(`**/*.${extension}`, { cwd: root })) {
  const uri = pathToFileURL(path.join(root, file)).href;
  const text = fs.readFileSync(path.join(root, file), 'utf8');
  send({ method: 'textDocument/didOpen', params: { textDocument: { uri, languageId, version: 1, text } } });
  console.log(`read\t${file}`);
  const places = text
    .split(/\r?\n/)
    .flatMap((code, line) => [...code.matchAll(callee)].map(({ index }) => ({ line, character: index })));
  for (const position of places) {
    const found = [(await ask('textDocument/definition', { textDocument: { uri }, position })) ?? []].flat();
    // Of overloads, the last has the code.
    const target = found.at(-1);
    if (!target) continue;
    const to = path.relative(root, fileURLToPath(target.uri)).replaceAll('\\', '/');
    console.log(['calls', file, position.line + 1, to, target.range.start.line + 1].join('\t'));
  }
}
server.kill();
