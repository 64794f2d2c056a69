// Loaded into a measured process. At its exit, this prints its peak memory and that of its child,
// the indexer, in kilobytes.

const { readFileSync } = process.getBuiltinModule('node:fs');
const { isMainThread } = process.getBuiltinModule('node:worker_threads');

/** Gives "" where there is no /proc, and for a process that has ended. @param {string} path */
function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** @param {string} pid */
function peakOf(pid) {
  const status = readProc(`${pid}/status`);
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0);
}

if (isMainThread) {
  let childPeak = 0;
  setInterval(() => {
    const children = readProc(`self/task/${process.pid}/children`).split(' ');
    childPeak = Math.max(childPeak, ...children.map(peakOf));
  }, 200).unref();

  process.on('exit', () => {
    // On Linux, maxRSS starts from that of the parent, so it serves only where there is no /proc.
    const ownPeak = peakOf('self') || process.resourceUsage().maxRSS;
    process.stderr.write(`\npeak ${ownPeak} ${childPeak}\n`);
  });
}
