import { ensure } from '../../base/collections.ts';
import { shortHash } from '../../base/hash.ts';
import type { SpillFile } from '../../base/spill-file.ts';
import type { Media } from '../../model/parts.ts';

/** The kinds of file that a page may show. SVG is missing on purpose: it can hold script. */
const FORMATS = [
  { start: /^\x89PNG/, extension: 'png', mediaType: 'image/png' },
  { start: /^\xff\xd8\xff/, extension: 'jpg', mediaType: 'image/jpeg' },
  { start: /^GIF8[79]a/, extension: 'gif', mediaType: 'image/gif' },
  { start: /^RIFF.{4}WEBP/s, extension: 'webp', mediaType: 'image/webp' },
  { start: /^%PDF-/, extension: 'pdf', mediaType: 'application/pdf' },
];

/** A function of its own, so that the closure does not keep the bytes in memory. */
function spilledBytes(spillFile: SpillFile, index: number): () => Buffer {
  return () => Buffer.from(spillFile.get(index) as string, 'base64');
}

/** A session's images and documents, each once. */
export class MediaStore {
  /** By file name, the function that gives its bytes. */
  readonly files = new Map<string, () => Buffer>();
  readonly #spillFile: SpillFile | undefined;

  constructor(spillFile?: SpillFile) {
    this.#spillFile = spillFile;
  }

  /** The type comes from the bytes, never from the transcript. Any other type is refused. */
  add(bytes: Buffer): Media | undefined {
    const head = bytes.toString('latin1', 0, 12);
    const format = FORMATS.find(({ start }) => start.test(head));
    if (!format) return undefined;
    const file = `${shortHash(bytes)}.${format.extension}`;
    ensure(this.files, file, () => this.#keep(bytes));
    return { file, mediaType: format.mediaType, bytes: bytes.length };
  }

  #keep(bytes: Buffer): () => Buffer {
    if (!this.#spillFile) return () => bytes;
    const index = this.#spillFile.put(JSON.stringify(bytes.toString('base64')));
    return spilledBytes(this.#spillFile, index);
  }
}
