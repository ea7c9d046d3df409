// Preloaded into a process, it writes that process's peak resident memory and CPU time to $USAGE_FILE.
const fs = require('node:fs');

process.on('exit', () => {
  // On Linux, maxRSS starts at the size of the parent process.
  const peak =
    process.platform === 'linux'
      ? /VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]
      : process.resourceUsage().maxRSS;
  const { user, system } = process.cpuUsage();
  fs.writeFileSync(
    process.env.USAGE_FILE,
    JSON.stringify({ mb: peak / 1024, seconds: (user + system) / 1e6 }),
  );
});
