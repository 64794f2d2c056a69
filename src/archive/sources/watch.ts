import { once } from 'node:events';
import { basename, relative, sep } from 'node:path';
import { watch } from 'chokidar';
import { isWithin } from '../../base/safe-path.ts';

export interface Watching {
  paths: readonly string[];
  /** Our own output, which may lie inside a source. */
  ignored: readonly string[];
  debounceMs: number;
  onChange: () => Promise<void>;
}

/** Claude Code writes to these all the time, and nothing in them is read. */
const NEVER_READ = new Set([
  'backups',
  'daemon',
  'debug',
  'ide',
  'plugins',
  'session-env',
  'sessions',
  'shell-snapshots',
  'statsig',
  'telemetry',
]);
/** A session that never pauses must still be shown. */
const MAX_DEBOUNCES = 5;

/** Calls `onChange` once writing has paused. It never runs twice at once, and a change during a run causes another. */
export async function watchSources({
  paths,
  ignored,
  debounceMs,
  onChange,
}: Watching): Promise<void> {
  const isIgnored = (path: string): boolean => {
    const root = paths.find((one) => isWithin(one, path));
    if (root === undefined || root === path) return false;
    const isOutput = ignored.some((folder) => isWithin(folder, path) && !isWithin(folder, root));
    return (
      isOutput ||
      NEVER_READ.has(relative(root, path).split(sep)[0] ?? '') ||
      /^\.|^node_modules$/.test(basename(path))
    );
  };
  let timer: NodeJS.Timeout | undefined;
  let firstChange: number | undefined;
  let queue = Promise.resolve();
  let isQueued = false;

  const run = (): void => {
    firstChange = undefined;
    if (isQueued) return;
    isQueued = true;
    queue = queue.then(() => {
      isQueued = false;
      return onChange();
    });
  };
  const changed = (): void => {
    firstChange ??= performance.now();
    clearTimeout(timer);
    timer = setTimeout(
      run,
      Math.min(debounceMs, firstChange + MAX_DEBOUNCES * debounceMs - performance.now()),
    );
  };
  const watcher = watch([...paths], {
    ignoreInitial: true,
    ignored: isIgnored,
    ignorePermissionErrors: true,
  })
    .on('all', changed)
    .on('error', changed);
  await once(watcher, 'ready');
  // Something may have been written between the caller's last look and now.
  changed();
}
