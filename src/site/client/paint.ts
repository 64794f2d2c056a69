import type { Match } from '../../search/query.ts';

/** The text nodes that hold an element's content, without the labels of our own buttons. */
export function textNodes(root: Element): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!node.parentElement?.matches('.button, time')) nodes.push(node as Text);
  }
  return nodes;
}

export function textOf(nodes: readonly Text[]): string {
  return nodes.map(({ data }) => data).join('');
}

/** Wraps stretches of some nodes' joined text, whatever elements they cross. `ranges` must be in order. */
export function paint<Range extends Match>(
  nodes: readonly Text[],
  ranges: readonly Range[],
  wrapper: (range: Range) => HTMLElement,
): void {
  let [offset, next] = [0, 0];
  for (const node of nodes) {
    const [from, to] = [offset, (offset += node.length)];
    const pieces: (string | Node)[] = [];
    let at = from;
    for (let range = ranges[next]; range && range.start < to; range = ranges[++next]) {
      const [start, end] = [Math.max(range.start, from), Math.min(range.end, to)];
      const wrap = wrapper(range);
      wrap.textContent = node.data.slice(start - from, end - from);
      pieces.push(node.data.slice(at - from, start - from), wrap);
      at = end;
      if (range.end > to) break;
    }
    if (pieces.length > 0) node.replaceWith(...pieces, node.data.slice(at - from));
  }
}
