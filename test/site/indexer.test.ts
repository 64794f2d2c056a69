import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { buildSite, commandWith, startCommand } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { indexRecords, read } from '../support/site.ts';
import { onPosix } from '../support/tools.ts';

/** The environment in which a shell script stands in for Pagefind's program. */
function pagefindAs(script) {
  const path = join(writeTree({ pagefind: `#!/bin/sh\n${script}\n` }), 'pagefind');
  chmodSync(path, 0o755);
  return { PAGEFIND_EXTENDED_BINARY_PATH: path };
}

onPosix.each([
  ['is killed at its work', () => pagefindAs('head -c 1 > /dev/null; kill -9 $$')],
  ['cannot be started', () => ({ PAGEFIND_EXTENDED_BINARY_PATH: join(scratch(), 'absent') })],
])(
  'when Pagefind %s, the build fails in words, and the next one mends it',
  async (_fate, environment) => {
    const out = scratch();
    const dataDir = scratch();
    const { run } = commandWith(['--sample', '--data-dir', dataDir], { env: environment() });
    const { code, stderr } = await run('build', '--out', out);
    expect(code).toBe(7);
    expect(stderr).toMatch(/error: Pagefind could not build.*\n.*--index none/);

    await buildSite(['--sample'], { out, dataDir });
    expect(indexRecords(out).length).toBeGreaterThan(100);
  },
);

onPosix('an interrupted build ends Pagefind too', async () => {
  const log = join(scratch(), 'log');
  const env = pagefindAs(`
    trap 'echo ended >> "${log}"; kill $!; exit' TERM
    sleep 60 >&- 2>&- &
    echo began > "${log}"
    wait`);
  const { child, closed } = startCommand(
    ['build', '--sample', '--data-dir', scratch(), '--out', scratch()],
    env,
  );
  const logged = () => expect.poll(() => existsSync(log) && read(log), { timeout: 30_000 });
  await logged().toBe('began\n');
  child.kill('SIGINT');
  await logged().toBe('began\nended\n');
  expect(await closed).toBe(130);
});
