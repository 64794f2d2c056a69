// Loaded into a measured process, to report its peak memory in kilobytes.
process.on('exit', () => {
  // On Linux, maxRSS starts from that of the parent.
  const status =
    process.platform === 'linux' ? process.getBuiltinModule('node:fs').readFileSync('/proc/self/status', 'utf8') : '';
  process.stderr.write(`\npeak ${/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS}\n`);
});
