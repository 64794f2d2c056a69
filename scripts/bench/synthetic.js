import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hexFrom } from '../sample/builder/ids.js';
import { transcript } from '../sample/builder/transcript.js';
import { writeFiles } from '../sample/write.js';

const STEMS =
  'tide buoy chart station reading offset harbour depth signal frame cache parse error value table zone'.split(
    ' ',
  );

/**
 * Invented sessions without end, the same on every run. As in real archives, a few are long and most are short, and
 * most bytes are second copies of files and output.
 * @returns {Generator<ReturnType<typeof transcript>>}
 */
function* sessions() {
  let state = 1;
  const below = (/** @type {number} */ limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
  const word = () =>
    `${STEMS[below(STEMS.length)] ?? ''}${below(3) === 0 ? hexFrom(String(below(3000)), 3) : ''}`;
  const words = (/** @type {number} */ count) => Array.from({ length: count }, word).join(' ');
  const code = (/** @type {number} */ lines) =>
    Array.from({ length: lines }, () => `  const ${word()} = ${word()}(${word()}, '${word()}');`);

  for (let number = 0; ; number++) {
    const cwd = `/home/dev/project-${number % 40}`;
    const session = transcript(`bench-${number}`, {
      cwd,
      start: new Date(Date.UTC(2026, 0, 1 + number)).toISOString(),
    });
    for (let turn = 0; turn < (number % 4 === 0 ? 17 : 1); turn++) {
      const [path, file] = [`${cwd}/src/${word()}.ts`, code(140)];
      const content = file.join('\n');
      session.prompt(words(30)).thinking(words(90));
      for (const stdout of [code(6), code(12), code(40)].map((lines) => lines.join('\n'))) {
        session.call('Bash', { command: words(16) }, stdout, {
          toolUseResult: { stdout },
          error: below(12) === 0,
        });
        for (let tick = 0; tick < 4; tick++)
          session.line('progress', {
            data: { type: 'bash_progress', output: stdout, fullOutput: stdout },
          });
      }
      for (let step = 0; step < 2; step++) {
        session.call(
          'Read',
          { file_path: path },
          file.map((line, at) => `${at + 1}\t${line}`).join('\n'),
          {
            toolUseResult: { file: { content } },
          },
        );
        session.call(
          'Edit',
          {
            file_path: path,
            old_string: file.slice(0, 6).join('\n'),
            new_string: code(9).join('\n'),
          },
          'ok',
          { toolUseResult: { originalFile: content } },
        );
      }
      session.reply(`${words(90)}\n\n\`\`\`ts\n${code(4).join('\n')}\n\`\`\``);
    }
    yield session;
  }
}

/** Writes an archive of about 80 MB. @param {string} folder */
export function writeSynthetic(folder) {
  let count = 0;
  for (const session of sessions()) {
    writeFiles(folder, session.files());
    if (++count === 170) return;
  }
}

/** Joins sessions into one file, up to the line that reaches a size. @param {string} folder @param {number} bytes */
export function writeLongSession(folder, bytes) {
  const path = join(folder, 'long.jsonl');
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, '');
  let left = bytes;
  for (const session of sessions()) {
    const text = session.toString();
    appendFileSync(path, text.slice(0, text.indexOf('\n', left) + 1 || undefined));
    if ((left -= text.length) <= 0) break;
  }
  return path;
}
