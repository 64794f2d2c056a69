import type { MediaStore } from '../../../session/entries/media.ts';

/** What the functions that read one record share. */
export interface RecordContext {
  media: MediaStore;
  /** The first thing in the record that was not understood. */
  unknown?: string;
}
