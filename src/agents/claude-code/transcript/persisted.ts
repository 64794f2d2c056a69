import { isUtf8 } from 'node:buffer';
import { formatBytes } from '../../../base/format.ts';
import { baseName } from '../../../base/paths.ts';
import { type InputFile, latestBytes } from '../../../model/input.ts';
import type { CallResult } from '../../../model/session.ts';
import type { MediaStore } from '../../../session/entries/media.ts';
import { readBytes } from '../../shared/stored.ts';

const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;
const SAVED_TO = /saved to:? ?(.{1,1000})/i;

/**
 * Replaces the preview of an oversized output with the file that holds it. Only that file's name is trusted. Gives
 * whether the result was such a preview.
 */
export async function restorePersisted(
  result: CallResult,
  files: ReadonlyMap<string, InputFile>,
  store: MediaStore,
): Promise<boolean> {
  if (!result.text.startsWith('<persisted-output>')) return false;
  const preview = result.text.replace(/<\/?persisted-output>/g, '').trim();
  const file = files.get(baseName(SAVED_TO.exec(preview)?.[1]?.trim() ?? ''));
  const bytes =
    file && (await readBytes(latestBytes(file), MAX_OUTPUT_BYTES).catch(() => undefined));
  const media = bytes && store.add(bytes);
  if (media) Object.assign(result, { text: '', media: [...result.media, media] });
  else if (!bytes || (bytes.includes(0) && !isUtf8(bytes)))
    Object.assign(result, { text: preview, previewOnly: true });
  else if (bytes.length < MAX_OUTPUT_BYTES) result.text = bytes.toString();
  else {
    // Cutting at a line's end leaves no half of a secret for redaction to miss.
    const text = bytes.toString('utf8', 0, bytes.lastIndexOf('\n') + 1) || preview;
    result.text = `${text}\n[Cut at ${formatBytes(MAX_OUTPUT_BYTES)}. "scrollback restore" writes out the whole file.]`;
  }
  return true;
}
