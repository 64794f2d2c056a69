import type { ItemLink } from '../model/item-link.ts';
import type { Item } from '../model/session.ts';
import type { OpenSession } from '../session/display/open-session.ts';

export function linkTo(opened: OpenSession, item: Item): ItemLink {
  const key = `${item.anchor} ${item.timestamp ?? opened.session.id}`;
  return { key, sessionId: opened.session.id, url: opened.urlOf(item), timestamp: item.timestamp };
}
