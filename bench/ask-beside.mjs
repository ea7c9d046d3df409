// `node bench/ask-beside.mjs <target> <another tool's command…>`, in a repository that both have indexed:
// prints the processor time of `show` and of that command, taken in turns, and the server's time. Needs sh.
import { execFileSync } from 'node:child_process';
import { CLI } from '../scripts/project.mjs';
import { measureServer } from './asking.mjs';

const TURNS = 11;
const [target, ...peer] = process.argv.slice(2);
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** With that of its children. The second line of `times` has their user and system time. */
function measureSeconds(command) {
  const script = '"$@" >/dev/null && times';
  const [, children] = execFileSync('sh', ['-c', script, 'sh', ...command], { env, encoding: 'utf8' }).split(
    '\n',
  );
  return [...children.matchAll(/(\d+)m([\d.]+)s/g)].reduce((sum, [, m, s]) => sum + 60 * m + Number(s), 0);
}

const commands = [[process.execPath, CLI, 'show', target], peer];
const [, ...turns] = Array.from({ length: TURNS + 1 }, () => commands.map(measureSeconds));
const [ours, theirs] = commands.map(
  (_, at) => turns.map((turn) => turn[at]).sort((a, b) => a - b)[(TURNS - 1) / 2],
);
const { ms, nodeMs } = measureServer({ root: process.cwd(), env }, target);
console.log(`show: ${ours.toFixed(2)} s; the other: ${theirs.toFixed(2)} s; ${(ours / theirs).toFixed(2)} ×`);
console.log(`graph_show: ${ms.toFixed(0)} ms; Node's start-up: ${nodeMs.toFixed(0)} ms`);
