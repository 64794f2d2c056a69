import { dirname } from 'node:path';
import { importSource } from '../compile/import-source.js';

// Prints the seconds that a fresh process takes from opening a transcript to having its session.

const { readSession } = /** @type {typeof import('../../src/agents/read-session.ts')} */ (
  await importSource('agents/read-session.ts')
);
const { spillFileFor } = /** @type {typeof import('../../src/catalog/store/bulky.ts')} */ (
  await importSource('catalog/store/bulky.ts')
);
const { gatherInput } = /** @type {typeof import('../../src/archive/gather.ts')} */ (
  await importSource('archive/gather.ts')
);
const { loadSettings } = /** @type {typeof import('../../src/config/load.ts')} */ (
  await importSource('config/load.ts')
);

const file = process.argv[2] ?? '';
const machine = { env: {}, platform: process.platform, home: dirname(file), cwd: dirname(file) };
const settings = await loadSettings(machine, { sources: [file] });
const { sessions } = await gatherInput(settings, machine);
const [input] = sessions;
if (!input) throw new Error(`${file} holds no session.`);

const started = performance.now();
await readSession(input, { spillFile: spillFileFor(input, settings), records: Infinity });
console.log((performance.now() - started) / 1000);
