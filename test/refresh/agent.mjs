// A stand-in for an agent: `node agent.mjs <log folder> [manner] [only for orders that name this]`.
// It knows only the documented protocol, and logs each call as a file.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [logs, wanted = 'good', only = ''] = process.argv.slice(2);
const prompt = fs.readFileSync(0, 'utf8');
const { task, nodes } = JSON.parse(fs.readFileSync(process.env.UA_DRIFT_ORDER, 'utf8'));
const files = [...new Set(nodes.map((node) => node.filePath))];
const manner = only === '' || only === task || (task === 'analyze' && files.includes(only)) ? wanted : 'good';

const running = path.join(logs, `${process.pid}.running`);
fs.writeFileSync(running, '');
process.on('exit', () => fs.rmSync(running));
const atOnce = fs.readdirSync(logs).filter((name) => name.endsWith('.running')).length;
const call = {
  task,
  files,
  prompt,
  pid: process.pid,
  cwd: process.cwd(),
  args: process.argv.slice(2),
  atOnce,
};
fs.writeFileSync(`${running}.tmp`, JSON.stringify(call));
fs.renameSync(`${running}.tmp`, path.join(logs, `${process.hrtime.bigint()}.json`));

const ids = nodes.map((node) => node.id);
const described = nodes.map((node) => ({
  ...node,
  summary: `Fresh words on ${node.name}.`,
  tags: ['scripted'],
  complexity: 'moderate',
}));
const good = {
  analyze: { nodes: described, edges: [] },
  layers: {
    layers: [0, 1, 2].map((n) => ({
      id: `layer:l${n}`,
      name: `Layer ${n}`,
      description: 'A layer.',
      nodeIds: ids.filter((_, at) => at % 3 === n),
    })),
  },
  review: { findings: ['All is well.'] },
  tour: {
    description: 'A project in fresh words.',
    tour: ids
      .slice(0, 5)
      .map((id, at) => ({ order: at + 1, title: `Step ${at + 1}`, description: 'A step.', nodeIds: [id] })),
  },
}[task];

const spoil = (id, at) =>
  [`${id.split(':')[0]}:${id}`, id.replace(/^\w+:/, ''), `shop:${id}`][at % 3].replace('function:', 'func:');
const sloppy = {
  analyze: {
    nodes: [
      ...described.map((node, at) => ({ ...node, id: spoil(node.id, at), complexity: 'High' })),
      { ...described[0], summary: 'A second opinion.' },
      { id: 'file:nowhere.ts', type: 'file', summary: 'Invented.' },
    ],
    edges: [
      { source: spoil(ids[0], 0), target: spoil(ids.at(-1), 1), type: 'uses', weight: 7 },
      { source: ids[0], target: 'file:nowhere.ts', type: 'calls' },
    ],
  },
  layers: {
    layers: [
      { name: 'Most', nodeIds: [...ids.slice(2).map(spoil), 'file:nowhere.ts'] },
      { name: 'Twice', nodeIds: ids.slice(1, 4) },
    ],
  },
  tour: {
    tour: [
      { title: 'Gone', nodeIds: ['file:nowhere.ts'] },
      { title: 'Here', nodeIds: [spoil(ids[0], 0), 'file:nowhere.ts'] },
    ],
  },
}[task];

const say = (answer) => console.log(JSON.stringify(answer));
switch (manner) {
  case 'sloppy':
    console.log(
      `Sure! As {"nodes": []} it is:\n\`\`\`json\n${JSON.stringify(sloppy, null, 1)}\n\`\`\`\nAnything {else}?`,
    );
    break;
  case 'forgetful':
    say({ nodes: described.filter((node) => node.filePath !== only) });
    break;
  case 'forgetful-once':
    say({ nodes: described.filter((node) => files.length === 1 || node.filePath !== only) });
    break;
  case 'bad-once':
    say(prompt.includes('second attempt') ? good : 'I would rather not.');
    break;
  case 'failing':
    console.error('Error: out of credit');
    process.exitCode = 3;
    break;
  case 'hanging':
    await sleep(600_000);
    break;
  case 'editing':
    fs.appendFileSync(only, 'export function late() {}\n');
    say(good);
    break;
  case 'slow':
    await sleep(700);
    say(good);
    break;
  default:
    say(good);
}
