import { decodeText } from '../../../base/decode.ts';
import { formatBytes } from '../../../base/format.ts';
import { baseName } from '../../../base/paths.ts';
import { isBinary } from '../../../base/text.ts';
import { type InputFile, latestBytes } from '../../../model/input.ts';
import type { ResultContent } from '../../../session/entries/contents.ts';
import type { MediaStore } from '../../../session/entries/media.ts';
import { readBytes } from '../../shared/stored.ts';

type Result = ResultContent['result'];

const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;
const CUT_SIZE = formatBytes(MAX_OUTPUT_BYTES);
const CUT_NOTE = `[Cut at ${CUT_SIZE}. "scrollback restore" writes out the whole file.]`;
const SAVED_TO = /saved to:? ?(.{1,1000})/i;

/**
 * Claude Code saves an oversized output to a file, and records a preview that names it. This gives
 * the result with the whole output, or undefined for a result that is no such preview.
 */
export async function withPersistedOutput(
  result: Result,
  filesByName: ReadonlyMap<string, InputFile>,
  store: MediaStore,
): Promise<Result | undefined> {
  if (!result.text.startsWith('<persisted-output>')) return undefined;
  const preview = result.text.replace(/<\/?persisted-output>/g, '').trim();
  const previewOnly = { ...result, text: preview, previewOnly: true };

  // Only the name is taken from the recorded path, which could lead anywhere.
  const recordedPath = SAVED_TO.exec(preview)?.[1]?.trim() ?? '';
  const file = filesByName.get(baseName(recordedPath));
  if (!file) return previewOnly;
  const bytes = await readBytes(latestBytes(file), MAX_OUTPUT_BYTES).catch(() => undefined);
  if (!bytes) return previewOnly;

  const media = store.add(bytes);
  if (media) return { ...result, text: '', media: [...result.media, media] };
  const text = decodeText(bytes);
  if (isBinary(text)) return previewOnly;
  if (bytes.length < MAX_OUTPUT_BYTES) return { ...result, text };

  // Cutting at a line's end leaves no half of a secret for redaction to miss.
  const wholeLines = text.slice(0, text.lastIndexOf('\n') + 1);
  return { ...result, text: `${wholeLines || preview}\n${CUT_NOTE}` };
}
