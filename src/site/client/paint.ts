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

/**
 * Wraps ranges of some nodes' joined text in new elements. A range that crosses several nodes gets
 * a wrapper in each. `ranges` must be in order.
 */
export function paint<Range extends Match>(
  nodes: readonly Text[],
  ranges: readonly Range[],
  createWrapper: (range: Range) => HTMLElement,
): void {
  let nodeStart = 0;
  let nextRange = 0;
  for (const node of nodes) {
    const nodeEnd = nodeStart + node.length;
    const pieces: (string | Node)[] = [];
    let position = 0;
    let range = ranges[nextRange];
    while (range && range.start < nodeEnd) {
      const start = Math.max(range.start - nodeStart, 0);
      const end = Math.min(range.end - nodeStart, node.length);
      const wrapper = createWrapper(range);
      wrapper.textContent = node.data.slice(start, end);
      pieces.push(node.data.slice(position, start), wrapper);
      position = end;

      const continuesInNextNode = range.end > nodeEnd;
      if (continuesInNextNode) break;
      nextRange += 1;
      range = ranges[nextRange];
    }
    if (pieces.length > 0) node.replaceWith(...pieces, node.data.slice(position));
    nodeStart = nodeEnd;
  }
}
