import { all } from '../dom.ts';
import { REFRESHED } from '../events.ts';
import { forgetLoaded } from '../site-data.ts';

/** Closer than this to the end, the reader is following the session. */
const FOLLOWING_PX = 80;

async function refresh(): Promise<void> {
  const response = await fetch(location.href);
  const fresh = new DOMParser()
    .parseFromString(await response.text(), 'text/html')
    .querySelector('main');
  const main = document.querySelector('main');
  // Results that the reader is going through must not be replaced under them.
  if (!response.ok || !fresh || !main || main.querySelector('#search')) return;
  // A list keeps its filters in the address, so loading it again loses nothing.
  if (main.querySelector('#results, #versions')) {
    location.reload();
    return;
  }

  const wasOpen = new Map(
    all<HTMLDetailsElement>('details[id]', main).map(({ id, open }) => [id, open]),
  );
  for (const fold of all<HTMLDetailsElement>('details[id]', fresh)) {
    if (!fold.open && wasOpen.get(fold.id)) fold.dataset.reopened = '';
    fold.open = wasOpen.get(fold.id) ?? fold.open;
  }
  const position = scrollY;
  const follows =
    position > 0 && position + innerHeight > document.documentElement.scrollHeight - FOLLOWING_PX;
  main.replaceWith(fresh);
  forgetLoaded();
  document.dispatchEvent(new Event(REFRESHED));
  scrollTo(0, follows ? document.documentElement.scrollHeight : position);
}

// A browser allows only six connections to a host, so a tab that is not in view gives its own up.
let events: EventSource | undefined;
function listen(): void {
  events?.close();
  events = document.hidden || parent !== window ? undefined : new EventSource('/events');
  events?.addEventListener('message', () => void refresh());
}
listen();
document.addEventListener('visibilitychange', () => {
  listen();
  if (!document.hidden) void refresh();
});
