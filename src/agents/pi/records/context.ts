import type { MediaStore } from '../../../session/entries/media.ts';

/** What reading one entry needs, and what it reports. */
export interface EntryContext {
  media: MediaStore;
  /** Nothing has been said on its branch yet. */
  isAtStart: boolean;
  /** The first thing in it that was not understood. */
  unknown?: string;
}
