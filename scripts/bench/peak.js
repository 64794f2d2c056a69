// Loaded into a measured process, to report its peak memory in kilobytes.
process.on('exit', () => process.stderr.write(`\npeak ${process.resourceUsage().maxRSS}\n`));
