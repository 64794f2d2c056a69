import { ensure } from '../../base/collections.ts';
import { shortHash } from '../../base/hash.ts';
import type { Shelf } from '../../base/shelf.ts';
import type { Media } from '../../model/parts.ts';

/** SVG is missing on purpose: it can hold script. */
const SIGNATURES: [start: RegExp, extension: string, mediaType: string][] = [
  [/^\x89PNG/, 'png', 'image/png'],
  [/^\xff\xd8\xff/, 'jpg', 'image/jpeg'],
  [/^GIF8[79]a/, 'gif', 'image/gif'],
  [/^RIFF.{4}WEBP/s, 'webp', 'image/webp'],
  [/^%PDF-/, 'pdf', 'application/pdf'],
];

function reader(shelf: Shelf, place: number): () => Buffer {
  return () => Buffer.from(shelf.get(place) as string, 'base64');
}

function keeper(bytes: Buffer, shelf: Shelf | undefined): () => Buffer {
  return shelf ? reader(shelf, shelf.put(`"${bytes.toString('base64')}"`)) : () => bytes;
}

/** A session's images and documents, each once. */
export class MediaStore {
  readonly files = new Map<string, () => Buffer>();
  readonly #shelf: Shelf | undefined;

  constructor(shelf?: Shelf) {
    this.#shelf = shelf;
  }

  /** The type comes from the bytes, never from what the transcript claims. Anything unrecognised is refused. */
  add(bytes: Buffer): Media | undefined {
    const start = bytes.toString('latin1', 0, 12);
    const [, extension, mediaType] = SIGNATURES.find(([signature]) => signature.test(start)) ?? [];
    if (!extension || !mediaType) return undefined;
    const file = `${shortHash(bytes)}.${extension}`;
    ensure(this.files, file, () => keeper(bytes, this.#shelf));
    return { file, mediaType, bytes: bytes.length };
  }
}
