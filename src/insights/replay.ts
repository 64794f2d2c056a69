import type { Revision } from '../model/revision.ts';
import { applyRevision } from './apply-revision.ts';

/** A moment in a file's history: a change to it, or a sight of the whole of it. */
export interface Step {
  isChange: boolean;
  /** The user rewound past it, which may or may not have undone it. */
  isRewound: boolean;
  revision: Revision;
}

/** A step, with the file's whole text on each side of it where that is known. */
export interface Replayed<Kind extends Step = Step> {
  step: Kind;
  before?: string;
  after?: string;
}

/** Carries a file's text through its steps, oldest first, for as long as they apply exactly. */
export function replay<Kind extends Step>(steps: readonly Kind[]): Replayed<Kind>[] {
  let last: Replayed<Kind> | undefined;
  return steps.map((step) => {
    const { revision } = step;
    const followsRewind = last?.step.isRewound === true && !step.isRewound;
    const carried = followsRewind || revision.endsHistory ? undefined : last?.after;
    const before = revision.before ?? carried;
    const derived = (): string | undefined =>
      before === undefined ? undefined : applyRevision(before, revision);
    last = { step, before, after: revision.after ?? derived() };
    return last;
  });
}
