// Preloaded into a process, it writes that process's peak resident memory, in KB, to $PEAK_MEMORY_FILE.
const fs = require('node:fs');

process.on('exit', () => {
  // On Linux, maxRSS starts at the size of the parent process.
  const peak =
    process.platform === 'linux'
      ? /VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]
      : process.resourceUsage().maxRSS;
  fs.writeFileSync(process.env.PEAK_MEMORY_FILE, String(peak));
});
