// Prints the links that a language server finds in a folder, by asking where each called name is declared.
// Usage: node server.mjs <folder> <py|dart> <server> [its arguments]
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import glob from 'fast-glob';

const [folder, extension, program, ...args] = process.argv.slice(2);
const root = path.resolve(folder);
const server = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
const waiting = new Map();
let received = Buffer.alloc(0);

function send(message) {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

function ask(method, params) {
  return new Promise((resolve) => send({ id: waiting.set(waiting.size, resolve).size - 1, method, params }));
}

server.stdout.on('data', (chunk) => {
  received = Buffer.concat([received, chunk]);
  for (let start; (start = received.indexOf('\r\n\r\n') + 4) > 3;) {
    const end = start + Number(/Content-Length: (\d+)/.exec(received.toString('latin1', 0, start))[1]);
    if (received.length < end) return;
    const { id, method, result } = JSON.parse(received.toString('utf8', start, end));
    received = received.subarray(end);
    if (!method) waiting.get(id)(result);
    else if (id !== undefined) send({ id, result: null });
  }
});

/** A name before an argument list, or as a decorator. */
const CALLED = extension === 'py' ? /\w+(?=\()|(?<=^\s*@[\w.]*)\b\w+$/g : /[\w$]+(?=(<[^()=]*>)?\()/g;
/** Whether the code that starts at a declared name declares a function or a class. */
const isCallable = (before, rest) =>
  extension === 'py'
    ? /\b(def|class) $/.test(before)
    : /\b(class|enum|type) $/.test(before) || /^[\w$.]+(<[^()=]*>)?\(/.test(rest);
const linesOf = (file) => fs.readFileSync(file, 'utf8').split('\n');

const rootUri = pathToFileURL(root).href;
await ask('initialize', {
  processId: process.pid,
  rootUri,
  capabilities: {},
  workspaceFolders: [{ uri: rootUri, name: '' }],
});
send({ method: 'initialized', params: {} });
for (const file of glob.sync(`**/*.${extension}`, { cwd: root }).sort()) {
  const uri = pathToFileURL(path.join(root, file)).href;
  const lines = linesOf(path.join(root, file));
  const languageId = extension === 'py' ? 'python' : extension;
  send({
    method: 'textDocument/didOpen',
    params: { textDocument: { uri, languageId, version: 1, text: lines.join('\n') } },
  });
  console.log(`read\t${file}`);
  for (const [line, text] of lines.entries()) {
    if (/^\s*(\/\/|#)/.test(text)) continue;
    for (const { index: character } of text.matchAll(CALLED)) {
      if (/\b(def|class) $/.test(text.slice(0, character))) continue;
      const found = await ask('textDocument/definition', {
        textDocument: { uri },
        position: { line, character },
      });
      const last = [found ?? []].flat().at(-1);
      const target = last?.uri.startsWith(rootUri) && fileURLToPath(last.uri);
      if (!target) continue;
      const { start } = last.range;
      const declaration = linesOf(target)[start.line] ?? '';
      if (isCallable(declaration.slice(0, start.character), declaration.slice(start.character)))
        console.log(['calls', file, line + 1, path.relative(root, target), start.line + 1].join('\t'));
    }
  }
}
server.kill();
