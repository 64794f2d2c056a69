// Loaded into a measured process, to report its peak memory and that of its child, the indexer, in kilobytes.

const { readFileSync } = process.getBuiltinModule('node:fs');

/** @param {string} path @returns {string} Empty where there is no /proc, and for a process that has ended. */
function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** @param {string} pid @returns {number} */
const peakOf = (pid) => Number(/VmHWM:\s*(\d+)/.exec(readProc(`${pid}/status`))?.[1] ?? 0);

if (process.getBuiltinModule('node:worker_threads').isMainThread) {
  let childPeak = 0;
  setInterval(() => {
    childPeak = Math.max(
      childPeak,
      ...readProc(`self/task/${process.pid}/children`).split(' ').map(peakOf),
    );
  }, 200).unref();
  // On Linux, maxRSS starts from that of the parent.
  process.on('exit', () =>
    process.stderr.write(
      `\npeak ${peakOf('self') || process.resourceUsage().maxRSS} ${childPeak}\n`,
    ),
  );
}
