import { SpillFile } from '../../base/spill-file.ts';
import { dataPaths } from '../../config/locations.ts';
import type { Settings } from '../../config/settings.ts';
import { inputBytes, type SessionInput } from '../../model/input.ts';

/** A session takes about three times its size in memory, and several may be open at once. */
const BYTES_PER_MEMORY_MB = 32_000;

/** Whether a session is too large to be held in memory whole. */
export function isBulky(input: SessionInput | undefined, settings: Settings): boolean {
  return input !== undefined && inputBytes(input) > settings.max_memory_mb * BYTES_PER_MEMORY_MB;
}

/** Only a bulky session gets one. */
export function spillFileFor(
  input: SessionInput | undefined,
  settings: Settings,
): SpillFile | undefined {
  if (!isBulky(input, settings)) return undefined;
  return new SpillFile(dataPaths(settings.data_dir).cache);
}
