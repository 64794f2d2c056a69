import type { OpenSession } from '../session/display/open-session.ts';
import type { Catalog } from './catalog.ts';
import { openSession } from './open-session.ts';

/** Opens sessions one at a time, and remembers the last, which each of its pages wants in turn. */
export function sessionOpener(catalog: Catalog): (id: string) => OpenSession {
  let last: OpenSession | undefined;
  return (id) => {
    if (last?.session.id === id) return last;
    // Two large sessions must not be in memory at once.
    last = undefined;
    last = catalog.takeJustRead(id) ?? openSession(catalog.session(id));
    return last;
  };
}
