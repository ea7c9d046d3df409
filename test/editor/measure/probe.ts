import fs from 'node:fs';
import { Repo } from '../../support/repo';
import { eventually } from '../support/suite';

const SOURCE = `
const fs = require('node:fs');
const { monitorEventLoopDelay } = require('node:perf_hooks');
exports.activate = () => {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  let cpu = process.cpuUsage();
  fs.watch(__dirname + '/asked', (_, name) => {
    const answer = __dirname + '/' + name;
    if (fs.existsSync(answer)) return;
    const { user, system } = process.cpuUsage(cpu);
    fs.writeFileSync(answer, JSON.stringify({ pauseMs: delays.max / 1e6, cpuMs: (user + system) / 1000 }));
    cpu = process.cpuUsage();
    delays.reset();
    // Sampling is work too, so it is off while idleness is measured.
    if (name.endsWith('idle')) delays.disable();
    else delays.enable();
  });
  fs.writeFileSync(__dirname + '/ready', '');
};`;

/** A second extension, which shares the extension host and reports on it. */
export class Probe {
  readonly folder = new Repo().write({
    'package.json': JSON.stringify({
      name: 'probe',
      publisher: 'ua-drift',
      version: '1.0.0',
      engines: { vscode: '^1.95.0' },
      main: 'probe.js',
      activationEvents: ['*'],
    }),
    'probe.js': SOURCE,
    'asked/.keep': '',
  });
  private laps = 0;

  /** The longest pause and the processor time since the last lap. */
  async lap(next: 'busy' | 'idle' = 'busy'): Promise<{ pauseMs: number; cpuMs: number }> {
    const name = `${this.laps++}-${next}`;
    await eventually(() => fs.statSync(this.folder.path('ready')));
    this.folder.write({ [`asked/${name}`]: '' });
    return eventually(() => this.folder.json(name));
  }
}
