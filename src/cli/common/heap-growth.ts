import { setFlagsFromString } from 'node:v8';

const LARGE_WORK_BYTES = 200_000_000;

/**
 * V8 lets garbage pile up to four times the live data before it collects. On a large archive that
 * nearly doubles the peak memory, so it is told to collect sooner. This saves memory, not time.
 */
export function limitHeapGrowth(transcriptBytes: number): void {
  if (transcriptBytes >= LARGE_WORK_BYTES) setFlagsFromString('--heap-growing-percent=20');
}
