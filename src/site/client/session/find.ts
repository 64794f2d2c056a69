import { plural } from '../../../base/format.ts';
import type { Match } from '../../../search/query.ts';
import { all, element, required } from '../dom.ts';
import { excerpt } from '../excerpt.ts';
import { loadParts } from '../lazy-parts.ts';
import { textNodes, textOf } from '../paint.ts';
import { openPicker } from '../picker.ts';
import { literalMatches, revealTarget } from '../reveal.ts';
import { loadScript } from '../site-data.ts';

/** A page's items as plain text: the anchor, who it is from, and what it says. */
type PageText = [anchor: string, label: string, text: string][];

const SHOWN = 100;
const ASKING = '#find';
const FRAME_TIMEOUT_MS = 20_000;

async function ownText(): Promise<PageText> {
  await loadParts(document);
  const { speaker = '' } = required('#transcript', HTMLElement).dataset;
  return all('#transcript .item').map((item) => {
    const label =
      item.querySelector('.line > b')?.textContent ?? (item.matches('.prompt') ? 'You' : speaker);
    const blocks = all(':scope > :not(.line), :scope > .line > *', item);
    return [item.id, label, blocks.map((block) => textOf(textNodes(block))).join(' ')];
  });
}

/** A page on disk cannot fetch its neighbours, but it can open one in a frame, which then hands over its text. */
async function textOfPage(file: string): Promise<PageText | undefined> {
  const frame = element('iframe', { src: file + ASKING, hidden: '' });
  const listening = new AbortController();
  return new Promise<PageText | undefined>((resolve) => {
    addEventListener(
      'message',
      ({ source, data }) => source === frame.contentWindow && resolve(data as PageText),
      listening,
    );
    setTimeout(() => resolve(undefined), FRAME_TIMEOUT_MS);
    document.body.append(frame);
  }).finally(() => {
    listening.abort();
    frame.remove();
  });
}

/** True when this page was opened only to be searched. A served page answers none but its own site. */
export function answersFind(): boolean {
  if (parent === window || location.hash !== ASKING) return false;
  void ownText().then((text) =>
    parent.postMessage(text, location.protocol === 'file:' ? '*' : location.origin),
  );
  return true;
}

async function sessionText(own: string): Promise<Map<string, PageText | undefined>> {
  const pages = new Map<string, PageText | undefined>();
  for (const file of await loadScript<string[]>(
    required('#transcript', HTMLElement).dataset.pages ?? '',
  )) {
    pages.set(file, await (file === own ? ownText() : textOfPage(file)));
  }
  return pages;
}

export function sessionFinder(): () => void {
  const own = location.pathname.split('/').at(-1) || 'index.html';
  let loading: ReturnType<typeof sessionText> | undefined;

  const follow = (href: string): boolean => {
    if (!href.startsWith(`${own}?`)) return false;
    history.pushState(null, '', href);
    void revealTarget();
    return true;
  };
  return () =>
    openPicker(
      'Find in this session',
      async (query) => {
        const pages = [...(await (loading ??= sessionText(own)))];
        const hits = (query ? pages : []).flatMap(([file, items = []]) =>
          items.flatMap(
            ([anchor, note, text]):
              { href: string; note: string; text: string; matches: Match[] } | [] => {
              const matches = literalMatches(text, query);
              return matches.length > 0
                ? {
                    href: `${file}?find=${encodeURIComponent(query)}#${anchor}`,
                    note,
                    text,
                    matches,
                  }
                : [];
            },
          ),
        );
        const unread = pages.filter(([, items]) => !items).length;
        const status =
          query &&
          `Found in ${plural(hits.length, 'step')}.${unread > 0 ? ` ${plural(unread, 'page')} could not be read.` : ''}`;
        return {
          status,
          choices: hits
            .slice(0, SHOWN)
            .map((hit) => ({ ...hit, label: excerpt(hit.text, hit.matches) })),
        };
      },
      follow,
    );
}
