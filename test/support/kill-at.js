import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

// Loaded with --import, this kills its own process at an exact point: just before it opens, writes
// or renames a file whose path matches KILL_AT_PATH, for the KILL_AT_COUNT-th time.

const pattern = new RegExp(process.env.KILL_AT_PATH);
let left = Number(process.env.KILL_AT_COUNT);
let isInsideCall = false;

for (const name of [
  'appendFileSync',
  'createReadStream',
  'rename',
  'renameSync',
  'writeFileSync',
]) {
  const original = fs[name];
  fs[name] = (path, ...rest) => {
    // appendFileSync calls writeFileSync, and must count only once.
    if (!isInsideCall && pattern.test(String(path))) left -= 1;
    if (left === 0) process.kill(process.pid, 'SIGKILL');
    isInsideCall = true;
    try {
      return original(path, ...rest);
    } finally {
      isInsideCall = false;
    }
  };
}
syncBuiltinESMExports();
