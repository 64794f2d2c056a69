import { defaultTreeAdapter as tree, type DefaultTreeAdapterTypes, parse } from 'parse5';
import { redactionMark } from '../redact/mark.ts';

type Node = DefaultTreeAdapterTypes.ChildNode;
type Element = DefaultTreeAdapterTypes.Element;

/** These do not break a line, so a secret that Markdown cut in two is whole again on the page. */
const INLINE_TAGS = new Set(['a', 'b', 'bdi', 'code', 'em', 'mark', 's', 'span', 'strong']);
/** The cells of a row, such as a tool's name and its target, are made of these. */
const CELL_TAGS = new Set(['b', 'span']);
/** A cell's class is a word such as `path`. Those that colour code are like `k` and `t-red`. */
const CELL_CLASS = /^[a-z]{2}/;

function classOf({ attrs }: Element): string | undefined {
  return attrs.find(({ name }) => name === 'class')?.value;
}

function childrenOf(element: Element | DefaultTreeAdapterTypes.Template): Node[] {
  return 'content' in element ? element.content.childNodes : element.childNodes;
}

/** An export in one file carries our script and style sheet, in tags without attributes. */
function isOurCode({ tagName, attrs }: Element): boolean {
  return (tagName === 'script' || tagName === 'style') && attrs.length === 0;
}

/** The mark behind a chip. The chip's own text, "redacted: password", would look like a secret. */
function markOf(node: Node): string | undefined {
  if (!tree.isElementNode(node) || classOf(node) !== 'redacted') return undefined;
  const [label, ...others] = node.childNodes;
  if (!label || !tree.isTextNode(label) || others.length > 0) return undefined;
  const [, kind] = /^redacted: ([\w-]+)$/.exec(label.value) ?? [];
  return kind && redactionMark(kind);
}

/** Nothing but the style sheet separates the cells of a row, and their texts must not be joined. */
function isNextCell(element: Element, previous: Node | undefined): boolean {
  if (!previous || !tree.isElementNode(previous) || markOf(previous)) return false;
  if (!CELL_TAGS.has(previous.tagName) || !CELL_TAGS.has(element.tagName)) return false;
  return element.attrs.length === 0 || CELL_CLASS.test(classOf(element) ?? '');
}

/** The text of some HTML as a reader sees it, followed by its attributes' values and comments. */
export function visibleText(markup: string): string {
  const pieces: string[] = [];
  const unseen = new Set<string>();

  function readElement(element: Element, previous: Node | undefined): void {
    for (const { value } of element.attrs) {
      if (!value.startsWith('data:')) unseen.add(value);
    }
    const isBlock = !INLINE_TAGS.has(element.tagName);
    if (isBlock || isNextCell(element, previous)) pieces.push('\n');
    readNodes(childrenOf(element));
    if (isBlock) pieces.push('\n');
  }

  function readNodes(nodes: readonly Node[]): void {
    for (const [index, node] of nodes.entries()) {
      const mark = markOf(node);
      if (mark) pieces.push(mark);
      else if (tree.isTextNode(node)) pieces.push(node.value);
      else if (tree.isCommentNode(node)) unseen.add(node.data);
      else if (tree.isElementNode(node) && !isOurCode(node)) readElement(node, nodes[index - 1]);
    }
  }

  // With scripting enabled, the markup inside `<noscript>` would be left unparsed.
  readNodes(parse(markup, { scriptingEnabled: false }).childNodes);
  return [pieces.join(''), ...unseen].join('\n');
}
