/**
 * V8 is tuned for programs that run for hours on a heap that may grow freely. By default it spends a third of a build's
 * processor time on optimising code, and lets garbage pile up to four times the live data. These settings hold for the
 * whole process, so the command makes them and the library does not.
 */
export function tuneRuntime(): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  setFlagsFromString('--heap-growing-percent=25');
  // Later versions of V8 count calls instead, and would complain of this one.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=500000');
}
