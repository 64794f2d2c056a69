import { spawnSync } from 'node:child_process';
import { test } from 'vitest';

/** `test`, for one that needs another program. Without it the test is skipped loudly, or fails under REQUIRE_TOOLS=1. */
export function testWith(program) {
  const isMissing = spawnSync(program, ['-V']).error !== undefined;
  if (isMissing && process.env.REQUIRE_TOOLS !== '1')
    process.stderr.write(`\nSKIPPED: some tests need ${program} on PATH.\n\n`);
  return test.skipIf(isMissing && process.env.REQUIRE_TOOLS !== '1');
}

export const onPosix = test.skipIf(process.platform === 'win32');
