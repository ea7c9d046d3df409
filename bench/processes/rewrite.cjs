// The floor of an update: asks git for the status, then parses and rewrites an area's graph and fingerprints.
const fs = require('node:fs');
const path = require('node:path');

require('node:child_process').execFileSync('git', ['status', '--porcelain', '-uall']);
for (const name of ['knowledge-graph.json', 'fingerprints.json']) {
  const value = JSON.parse(fs.readFileSync(path.join(process.argv[2], '.ua', name), 'utf8'));
  fs.writeFileSync(path.join('.git', name), JSON.stringify(value, null, 2));
}
