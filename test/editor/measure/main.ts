// Packages that are named, such as the last release, take turns with this one, so that all meet the same load.
import os from 'node:os';
import path from 'node:path';
import { enterSandbox } from '../../support/sandbox';
import { packageExtension } from '../support/paths';
import { provideEditor } from '../support/provide';
import { Subject } from './subject';

const ROUNDS = 9;
const WINDOWS = 7;

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Prints a row for each subject, with its ratio to the first. */
async function compare(
  title: string,
  subjects: Subject[],
  rounds: number,
  time: (subject: Subject, round: number) => Promise<number>,
) {
  const times = subjects.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, subject] of subjects.entries()) times[index].push(await time(subject, round));
  console.log(title);
  for (const [index, own] of times.entries()) {
    const [middle, least, most] = [median(own), Math.min(...own), Math.max(...own)].map(Math.round);
    const ratio = (median(own) / median(times[0])).toFixed(2);
    console.log(`  ${subjects[index].name}: ${middle} ms (${least} to ${most}, ${rounds} runs), ${ratio} ×`);
  }
}

async function main() {
  const missing = provideEditor();
  if (missing) throw new Error(`Nothing can be measured: ${missing}.`);
  process.on('exit', enterSandbox());
  const subjects: Subject[] = [];
  for (const vsix of [...process.argv.slice(2), packageExtension()])
    subjects.push(await Subject.start(path.resolve(vsix)));

  await compare('From a save in the editor to the tree', subjects, ROUNDS, (one, round) =>
    one.timeSave(round),
  );
  await compare('From a write by another program', subjects, ROUNDS, (one, round) => one.timeWrite(round));
  await compare('From a commit in a shell', subjects, ROUNDS, (one, round) => one.timeCommit(round));
  await compare('Longest pause of the extension host', subjects, 1, (one) => one.readLongestPause());
  await compare('Its processor time in 20 s without input', subjects, 1, (one) => one.timeIdleWork(20_000));
  await compare('Activation', subjects, WINDOWS, (one) => one.timeActivation());
  for (const { session } of subjects) await session.close();
  const load = os.loadavg()[1].toFixed(1);
  console.log(`${os.cpus().length} × ${os.cpus()[0].model}, load ${load}; 3 areas, 1,000 files`);
}

void main().then(() => process.exit(0));
