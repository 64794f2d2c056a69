import { setFlagsFromString } from 'node:v8';

const LARGE_WORK_BYTES = 200_000_000;

/** Prepares for work on so many bytes of transcripts. */
export function tuneRuntime(bytes: number): void {
  // By default, garbage piles up to four times the live data.
  if (bytes >= LARGE_WORK_BYTES) setFlagsFromString('--heap-growing-percent=20');
}
