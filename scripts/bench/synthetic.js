import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hexFrom } from '../sample/builder/ids.js';
import { transcript } from '../sample/builder/transcript.js';
import { numbered } from '../sample/steps.js';
import { writeFiles } from '../sample/write.js';

/** @import { Transcript } from '../sample/builder/transcript.js' */

const STEMS = (
  'tide buoy chart station reading offset harbour depth ' +
  'signal frame cache parse error value table zone'
).split(' ');
/** They come to about 80 MB. */
const SESSION_COUNT = 170;

/** Random words and code, the same on every run. */
class RandomText {
  #state = 1;

  /** The Lehmer generator. @param {number} limit */
  below(limit) {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state % limit;
  }

  /** A third of the words are rare ones, which gives the index a vocabulary of a real size. */
  word() {
    const stem = STEMS[this.below(STEMS.length)] ?? '';
    const isRare = this.below(3) === 0;
    return isRare ? stem + hexFrom(String(this.below(3000)), 3) : stem;
  }

  /** @param {number} count */
  words(count) {
    return Array.from({ length: count }, () => this.word()).join(' ');
  }

  /** @param {number} lineCount */
  code(lineCount) {
    const line = () => `  const ${this.word()} = ${this.word()}(${this.word()}, '${this.word()}');`;
    return Array.from({ length: lineCount }, line).join('\n');
  }
}

/**
 * As in real archives, most of a turn's bytes are second copies of files and output.
 * @param {Transcript} session
 * @param {RandomText} random
 */
function addTurn(session, random) {
  const path = `${session.options.cwd}/src/${random.word()}.ts`;
  const content = random.code(140);
  session.prompt(random.words(30)).thinking(random.words(90));

  for (const stdout of [random.code(6), random.code(12), random.code(40)]) {
    const command = random.words(16);
    const error = random.below(12) === 0;
    session.call('Bash', { command }, stdout, { toolUseResult: { stdout }, error });
    const data = { type: 'bash_progress', output: stdout, fullOutput: stdout };
    for (let tick = 0; tick < 4; tick++) session.line('progress', { data });
  }

  const firstLines = content.split('\n').slice(0, 6).join('\n');
  for (let step = 0; step < 2; step++) {
    const read = { file_path: path };
    session.call('Read', read, numbered(content), { toolUseResult: { file: { content } } });
    const edit = { file_path: path, old_string: firstLines, new_string: random.code(9) };
    session.call('Edit', edit, 'ok', { toolUseResult: { originalFile: content } });
  }
  session.reply([random.words(90), '', '```ts', random.code(4), '```'].join('\n'));
}

/** Invented sessions without end. Every fourth is long. @returns {Generator<Transcript, never>} */
function* inventSessions() {
  const random = new RandomText();
  for (let number = 0; ; number++) {
    const session = transcript(`bench-${number}`, {
      cwd: `/home/dev/project-${number % 40}`,
      start: new Date(Date.UTC(2026, 0, 1 + number)).toISOString(),
    });
    const turns = number % 4 === 0 ? 17 : 1;
    for (let turn = 0; turn < turns; turn++) addTurn(session, random);
    yield session;
  }
}

/** Writes an invented Claude directory. @param {string} folder */
export function writeSynthetic(folder) {
  const sessions = inventSessions();
  for (let count = 0; count < SESSION_COUNT; count++) {
    writeFiles(folder, sessions.next().value.files());
  }
}

/**
 * Joins sessions into one file, up to the line that reaches a size, and gives its path.
 * @param {string} folder
 * @param {number} bytes
 */
export function writeLongSession(folder, bytes) {
  const path = join(folder, 'long.jsonl');
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, '');
  const sessions = inventSessions();
  let left = bytes;
  while (left > 0) {
    const text = sessions.next().value.toString();
    const lastNewline = text.indexOf('\n', left);
    appendFileSync(path, lastNewline < 0 ? text : text.slice(0, lastNewline + 1));
    left -= text.length;
  }
  return path;
}
