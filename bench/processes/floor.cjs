// The floor: what it costs a Node process to ask git for the status.
const { execFileSync } = require('node:child_process');

process.stdout.write(execFileSync('git', ['status', '--porcelain', '-uall']));
