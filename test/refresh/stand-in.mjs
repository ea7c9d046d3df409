// Stands in for an interactive agent. Its first argument is a script: files to write, a text to wait
// for, an exit code. It records how it was called beside that script.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const [scriptFile, ...args] = process.argv.slice(2);
const { write = {}, waitFor, exit = 0 } = JSON.parse(fs.readFileSync(scriptFile, 'utf8'));
for (const [file, text] of Object.entries(write)) fs.writeFileSync(file, text);

const arrived = () => fs.readFileSync(waitFor.file, 'utf8').includes(waitFor.text);
for (let tries = 0; waitFor && !arrived() && tries < 600; tries++) await sleep(100);

const call = {
  args,
  cwd: process.cwd(),
  noRedirect: process.env.UNDERSTAND_NO_WORKTREE_REDIRECT,
  arrived: waitFor && arrived(),
};
fs.writeFileSync(`${scriptFile}.call`, JSON.stringify(call));
process.exit(exit);
