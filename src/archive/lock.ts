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

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
  try {
    // A killed process that nobody has waited for still takes signals.
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return true;
  }
}

function isLive(claim: string, host: string): boolean {
  const [claimHost, pid, made] = claim.split('-');
  const age = Date.now() - Number(made);
  if (claimHost !== host) return age < FOREIGN_CLAIM_MS;
  return age < uptime() * 1000 + MINUTE_MS && isRunning(Number(pid));
}

/**
 * Runs `work` while no other process writes to the data directory. Each claims with a file of its own, and backs off
 * when it then sees another. Locks that are kept alive by a timer would expire while a large session is being parsed.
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
    const own = [host, process.pid, Date.now(), shortHash(String(Math.random()))].join('-');
    writeFileSync(join(folder, own), '');
    try {
      const others = readdirSync(folder).filter((claim) => claim !== own);
      const dead = others.filter((claim) => !isLive(claim, host));
      for (const claim of dead) rmSync(join(folder, claim), { force: true });
      if (dead.length === others.length) return await work();
    } finally {
      rmSync(join(folder, own), { force: true });
    }
    if (attempt === 5) onWait();
    await sleep(50 + Math.random() * 150);
  }
}
