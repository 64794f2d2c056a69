import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/**
 * @typedef {object} Measured
 * @property {number} seconds
 * @property {number} [unit] The seconds that F took at the time. `baseline.js` defines F.
 * @property {number} [peakMb]
 * @property {number} [indexerMb]
 */

const PEAK_REPORTER = join(import.meta.dirname, 'peak.cjs');
const BASELINE = join(import.meta.dirname, 'baseline.js');
const TIME_BUDGET_SECONDS = 60;

/** Runs Node once. @param {string[]} args @returns {Measured} */
export function measure(args) {
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--require', PEAK_REPORTER, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr}`);
  const [, peakKb, indexerKb] = /peak (\d+) (\d+)\n$/.exec(stderr) ?? [];
  return { seconds, peakMb: Number(peakKb) / 1024, indexerMb: Number(indexerKb) / 1024 };
}

/** Takes F. @param {string} folder Of the transcripts that it reads. */
export function measureUnit(folder) {
  return measure([BASELINE, folder]);
}

/** @param {Measured[]} runs */
function totalSeconds(runs) {
  return runs.reduce((sum, { seconds }) => sum + seconds, 0);
}

/**
 * The middle one of `count` runs, or of as many as begin within the time budget. A shared
 * machine's speed drifts, so F is taken again before and after each.
 * @param {() => Measured} run
 * @param {number} count
 * @param {string} unitFolder The transcripts that F reads.
 * @returns {Measured}
 */
export function medianRun(run, count, unitFolder) {
  const units = [measureUnit(unitFolder)];
  /** @type {Measured[]} */
  const runs = [];
  while (runs.length < count && totalSeconds(runs) < TIME_BUDGET_SECONDS) {
    runs.push(run());
    units.push(measureUnit(unitFolder));
  }
  runs.sort((a, b) => a.seconds - b.seconds);
  const middle = runs[Math.floor(runs.length / 2)] ?? { seconds: NaN };
  return { ...middle, unit: totalSeconds(units) / units.length };
}

export function printHeadings() {
  console.log('| Work | Seconds | F then | In F | Peak MB | Indexer MB |');
  console.log('| --- | --: | --: | --: | --: | --: |');
}

/** @param {string} work @param {Measured} result */
export function printRow(work, { seconds, unit, peakMb, indexerMb }) {
  const inUnits = unit && seconds / unit;
  const times = [seconds, unit, inUnits].map((figure) => figure?.toFixed(2));
  const memory = [peakMb, indexerMb].map((mb) => (mb ? mb.toFixed(0) : ''));
  const cells = [work, ...times, ...memory];
  console.log(`| ${cells.join(' | ')} |`);
}
