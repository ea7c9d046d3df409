// The plain way to find drift in the given areas: list the files, parse the stores, read and hash everything.
const { execFileSync } = require('node:child_process');
const { hash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

let changed = 0;
for (const area of process.argv.slice(2)) {
  const options = { cwd: area, encoding: 'utf8', maxBuffer: Infinity };
  const listed = execFileSync('git', ['ls-files', '-z', '-co', '--exclude-standard'], options);
  const { files } = JSON.parse(fs.readFileSync(path.join(area, '.ua', 'fingerprints.json'), 'utf8'));
  for (const file of listed.split('\0').slice(0, -1)) {
    if (hash('sha256', fs.readFileSync(path.join(area, file), 'utf8')) !== files[file]?.contentHash)
      changed++;
  }
}
console.log(changed);
