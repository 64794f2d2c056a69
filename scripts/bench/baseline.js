import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// The unit F: one process reads every transcript and parses every line.

const NEWLINE = 0x0a;
const OPENING_BRACE = 0x7b;

const folder = process.argv[2] ?? '.';
const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
for (const path of paths.filter((one) => one.endsWith('.jsonl'))) {
  const bytes = readFileSync(join(folder, path));
  let start = 0;
  let end = bytes.indexOf(NEWLINE);
  while (end >= 0) {
    if (bytes[start] === OPENING_BRACE) JSON.parse(bytes.toString('utf8', start, end));
    start = end + 1;
    end = bytes.indexOf(NEWLINE, start);
  }
}
