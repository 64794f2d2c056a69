import { buffer } from 'node:stream/consumers';
import { type Original, originalsOf } from '../catalog/queries/originals.ts';
import { LOSSLESS_FORMAT } from '../model/lossless.ts';
import type { Exporter } from './exporter.ts';

/** The session's own transcript, byte for byte. When only its subagents remain, theirs. */
export const losslessLinesExporter: Exporter = {
  extension: 'jsonl',
  joinsSessions: false,
  async *write(sessions, { catalog }) {
    for (const { summary } of sessions) {
      const originals = originalsOf(catalog, summary.id);
      const transcript = originals.find(({ role }) => role === 'transcript');
      const files = transcript ? [transcript] : originals.filter(({ role }) => role === 'agent');
      for (const file of files) yield* file.bytes();
    }
  },
};

async function* fileJson(file: Original): AsyncGenerator<string> {
  const { path, role } = file;
  // A transcript in another format is kept as bytes, so that it is read the same way again.
  if (!/\.jsonl$/i.test(path)) {
    const bytes = await buffer(file.bytes());
    yield JSON.stringify({ path, role, base64: bytes.toString('base64') });
    return;
  }
  let separator = '\n';
  yield `{"path":${JSON.stringify(path)},"role":${JSON.stringify(role)},"records":[`;
  for await (const line of file.lines()) {
    yield separator + line;
    separator = ',\n';
  }
  yield ']}';
}

/** Every field of every file of a session, in a form that `--source` accepts. */
export const losslessJsonExporter: Exporter = {
  extension: 'json',
  joinsSessions: true,
  async *write(sessions, { catalog }) {
    let separator = '';
    yield `{"format":"${LOSSLESS_FORMAT}","version":1,"redacted":false,"sessions":[`;
    for (const { summary } of sessions) {
      yield `${separator}\n{"id":${JSON.stringify(summary.id)},"files":[`;
      for (const [position, file] of originalsOf(catalog, summary.id).entries()) {
        yield position > 0 ? ',\n' : '\n';
        yield* fileJson(file);
      }
      yield ']}';
      separator = ',';
    }
    yield ']}\n';
  },
};
