import type { OpenSession } from '../session/display/open-session.ts';
import type { Catalog } from './catalog.ts';

export interface SessionOpener {
  open: (id: string) => OpenSession;
  /** Lets go of the last session, unless it is this one. */
  keepOnly: (id: string | undefined) => void;
}

/** Opens sessions one at a time, and remembers the last, which each of its pages wants in turn. */
export function sessionOpener(catalog: Catalog): SessionOpener {
  let last: OpenSession | undefined;
  const keepOnly = (id: string | undefined): void => {
    if (last?.session.id !== id) last = undefined;
  };
  const open = (id: string): OpenSession => {
    // Two large sessions must not be in memory at once.
    keepOnly(id);
    last ??= catalog.open(id);
    return last;
  };
  return { open, keepOnly };
}
