import { SpillFile } from '../../base/spill-file.ts';
import { dataPaths } from '../../config/locations.ts';
import type { Settings } from '../../config/settings.ts';
import { inputBytes, type SessionInput } from '../../model/input.ts';

/** Several sessions may be open at once, one on each thread. */
const BYTES_PER_MEMORY_MB = 32_000;
/** What a process needs besides, and how many times its size a session takes at the peak. */
const BASE_MEMORY_MB = 200;
const PEAK_GROWTH = 8;

/** Whether a session is so large that no other of its size may be open beside it. */
export function isBulky(input: SessionInput | undefined, settings: Settings): boolean {
  return input !== undefined && inputBytes(input) > settings.max_memory_mb * BYTES_PER_MEMORY_MB;
}

/** Only a session that would not fit in memory even alone gets one. */
export function spillFileFor(
  input: SessionInput | undefined,
  settings: Settings,
): SpillFile | undefined {
  if (!input || !isBulky(input, settings)) return undefined;
  const neededMb = BASE_MEMORY_MB + (PEAK_GROWTH * inputBytes(input)) / 1e6;
  if (neededMb <= settings.max_memory_mb) return undefined;
  return new SpillFile(dataPaths(settings.data_dir).cache);
}
