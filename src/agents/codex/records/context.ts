import type { Prompt } from '../../../model/session.ts';
import type { MediaStore } from '../../../session/entries/media.ts';

/** What the earlier records of a file have established. */
export interface FileMemory {
  /** By call, the name of its tool. A result does not repeat it. */
  toolNames: Map<string, string>;
  /** The calls that an event has reported as failed. Results have no flag for that. */
  failedCalls: Set<string>;
  /** The id of the call that stands for the review which is under way. */
  reviewId?: string;
  /** Where calls run, when that is not the folder in which the session began. */
  workdir?: string;
}

/** What reading one record takes. */
export interface RecordContext {
  /** Of the record's entry. It also serves a call that has no id. */
  id: string;
  media: MediaStore;
  memory: FileMemory;
  /** How a prompt at this point came about. */
  via: Prompt['via'];
  /** Set to what was not understood in the record. */
  unknown?: string;
}
