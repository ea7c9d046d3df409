// Preloaded into the CLI. It stops the process at the Nth change that it makes in a data folder:
// by a kill, or as a full disk would, which fails every write from then on.
const fs = process.getBuiltinModule('node:fs');

const [how, at] = process.env.INTERRUPT.split(':');
let steps = 0;

for (const name of ['writeFileSync', 'renameSync', 'rmSync']) {
  const original = fs[name];
  fs[name] = (file, ...rest) => {
    if (
      String(file).includes('.ua') &&
      (how === 'kill' || name === 'writeFileSync') &&
      ++steps >= Number(at)
    ) {
      process.stderr.write('interrupted\n');
      if (how === 'kill') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
    }
    return original(file, ...rest);
  };
}
