import { setFlagsFromString } from 'node:v8';

// V8 is tuned for programs that run for hours on a heap that may grow freely. These settings hold for the whole process,
// so the command makes them and the library does not. Each costs a little, since Node then compiles its own modules anew.

/** Less than this is done on one thread, and V8's compiler has another to itself. */
const LONG_WORK_BYTES = 10_000_000;
const LARGE_WORK_BYTES = 200_000_000;

/** By default, a quarter of a build's processor time goes into optimising code. */
export function tuneCompiler(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  // Later versions of V8 count calls instead, and would complain of this one.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=500000');
}

/** Prepares for work on so many bytes of transcripts. */
export function tuneRuntime(bytes: number): void {
  if (bytes >= LONG_WORK_BYTES) tuneCompiler();
  // By default, garbage piles up to four times the live data.
  if (bytes >= LARGE_WORK_BYTES) setFlagsFromString('--heap-growing-percent=20');
}
