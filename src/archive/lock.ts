import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from '../base/errors.ts';
import { OWNER_ONLY } from '../base/file-modes.ts';
import { shortHash } from '../base/hash.ts';
import { MINUTE_MS } from '../base/time.ts';

/** A process on another machine cannot be asked whether it still runs. */
const FOREIGN_CLAIM_MS = 60 * MINUTE_MS;
/** Two processes that start together soon sort themselves out, and that needs no message. */
const SILENT_ATTEMPTS = 5;

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
  try {
    // A process that has ended takes signals until its parent collects it. Its state is then Z.
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return true;
  }
}

function isLive(claim: string, host: string): boolean {
  const [claimHost, pid, made] = claim.split('-');
  const age = Date.now() - Number(made);
  if (claimHost !== host) return age < FOREIGN_CLAIM_MS;
  // After a restart, another process may have the same id.
  const isSinceRestart = age < uptime() * 1000 + MINUTE_MS;
  return isSinceRestart && isRunning(Number(pid));
}

/**
 * Runs `work` while no other process writes to the data directory. A process claims the lock with a
 * file of its own, and backs off if it then sees another's. The usual libraries keep a lock alive
 * with a timer, which cannot fire while a large session is being parsed.
 */
export async function withLock<Result>(
  dataDir: string,
  onWait: () => void,
  work: () => Promise<Result>,
): Promise<Result> {
  const folder = join(dataDir, 'locks');
  const host = shortHash(hostname());
  mkdirSync(folder, { recursive: true, mode: OWNER_ONLY.folder });
  for (let attempt = 0; ; attempt++) {
    const own = [host, process.pid, Date.now(), shortHash(randomUUID())].join('-');
    writeFileSync(join(folder, own), '');
    try {
      const others = readdirSync(folder).filter((claim) => claim !== own);
      const dead = others.filter((claim) => !isLive(claim, host));
      for (const claim of dead) rmSync(join(folder, claim), { force: true });
      if (dead.length === others.length) return await work();
    } finally {
      rmSync(join(folder, own), { force: true });
    }
    if (attempt === SILENT_ATTEMPTS) onWait();
    await sleep(50 + Math.random() * 150);
  }
}
