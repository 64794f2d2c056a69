import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// The unit F: one process reads every transcript and parses every line.

const folder = process.argv[2] ?? '.';
for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
  path.endsWith('.jsonl'),
)) {
  const bytes = readFileSync(join(folder, name));
  for (
    let start = 0, end = bytes.indexOf(10);
    end >= 0;
    end = bytes.indexOf(10, (start = end + 1))
  ) {
    if (bytes[start] === 0x7b) JSON.parse(bytes.toString('utf8', start, end));
  }
}
