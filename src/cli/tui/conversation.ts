import { ensure } from '../../base/collections.ts';
import { type Item, type Session, type Thread, type Turn, turnItems } from '../../model/session.ts';
import { findMatches, holdsAll, type Term } from '../../search/query.ts';
import { foldTurn } from '../../session/display/fold.ts';
import { passageOf } from '../../session/display/passages.ts';
import type { CallViews } from '../../session/tools/describe.ts';
import { blockLines } from './block-lines.ts';
import { type Block, type BlockContext, blocksOf, type Display } from './blocks.ts';
import { hasLineNumber } from './line-numbers.ts';
import { clamp, type PanelContent, type Visible } from './panel.ts';
import { mark, span, type StyledLine, textOf } from './spans.ts';

/** The index of a block, and of a line within it. */
interface Position {
  block: number;
  line: number;
}

type ItemBlock = Block & { item: Item };

/** Only blocks near the screen are ever laid out, and at most this many keep their lines. */
const REMEMBERED_BLOCKS = 400;

function isPrompt({ item }: Block): boolean {
  return item?.kind === 'prompt' || item?.kind === 'command';
}

/** One thread on the screen, with a cursor on one of its lines. */
export class Conversation implements PanelContent {
  readonly viewOf: CallViews;
  /** What was searched for. */
  terms: Term[] = [];
  #blocks: Block[] = [];
  #cursor: Position = { block: 0, line: 0 };
  /** The row of the screen that the cursor is on. */
  #row = 0;
  #size = { width: 80, height: 24 };
  /** Finds the line that was gone to again, in case the next drawing is at another width. */
  #seekAgain: (() => void) | undefined;
  readonly #session: Session;
  readonly #thread: Thread;
  readonly #display: Display;
  readonly #responses: BlockContext['responses'];
  /** What the user has opened or closed. */
  readonly #folds = new Map<Item | Turn, boolean>();
  /** Moving by one line asks for its block's lines, so a long block must be laid out only once. */
  readonly #lines = new Map<Block, StyledLine[]>();

  constructor(session: Session, thread: Thread, viewOf: CallViews, display: Display) {
    this.viewOf = viewOf;
    this.#session = session;
    this.#thread = thread;
    this.#display = display;
    this.#responses = new Map(session.responses.map((response) => [response.id, response]));
    this.refold();
  }

  get current(): Block | undefined {
    return this.#blocks[this.#cursor.block];
  }

  get lastTurn(): number {
    return this.#thread.turns.at(-1)?.number ?? 0;
  }

  /** Call it when the display has changed. The cursor stays on its item, or else on its turn. */
  refold(target = this.current): void {
    this.#blocks = blocksOf(this.#thread, this.#context);
    this.#lines.clear();
    const block = this.#indexOf(target);
    this.#cursor = { block, line: clamp(this.#cursor.line, 0, this.#lastLineOf(block)) };
  }

  forgetFolds(): void {
    this.#folds.clear();
  }

  toggle(): void {
    const subject = this.current?.item ?? this.current?.turn;
    if (!subject) return;
    this.#folds.set(subject, !this.#isOpen(subject));
    this.refold();
  }

  move(distance: number): void {
    const { position, moved } = this.#walk(this.#cursor, distance);
    this.#cursor = position;
    this.#row += moved;
  }

  /** The text moves, and the cursor keeps its row on the screen. */
  scroll(distance: number): void {
    this.#cursor = this.#walk(this.#cursor, distance).position;
  }

  click(row: number): void {
    this.move(row - this.#row);
    this.toggle();
  }

  toStart(): void {
    this.#cursor = { block: 0, line: 0 };
    this.#row = 0;
  }

  toEnd(): void {
    const block = Math.max(0, this.#blocks.length - 1);
    this.#cursor = { block, line: this.#lastLineOf(block) };
    this.#row = this.#size.height;
  }

  toPrompt(where: 'next' | 'previous'): void {
    const here = this.#cursor.block;
    const block =
      where === 'next'
        ? this.#blocks.findIndex((one, index) => index > here && isPrompt(one))
        : this.#blocks.findLastIndex((one, index) => index < here && isPrompt(one));
    this.#toTop(block);
  }

  /** False when nothing of such a turn is shown. */
  toTurn(number: number): boolean {
    const block = this.#blocks.findIndex(({ turn }) => turn.number === number);
    this.#toTop(block);
    return block >= 0;
  }

  /** Opens the item at the cursor, and goes to its line with a number. */
  toLine(number: number): boolean {
    const { current } = this;
    if (current?.item) this.#folds.set(current.item, true);
    this.refold();
    return this.#seek((line) => Number(hasLineNumber(line, number)));
  }

  /** Opens an item, and goes to the terms in it. Without such an item, it goes to the start. */
  toAnchor(anchor: string): void {
    const found = this.#allItems().find(({ item }) => item.anchor === anchor);
    if (found) {
      this.#reveal(found);
      return;
    }
    this.refold();
    this.toStart();
  }

  /** Goes to an item that holds the terms, and opens it. With `here`, the current one counts. */
  find(where: 'here' | 'next' | 'previous'): boolean {
    if (this.terms.length === 0) return false;
    const found = this.#searchOrder(where).find(({ item }) =>
      holdsAll(passageOf(item, this.viewOf), this.terms),
    );
    if (found) this.#reveal(found);
    return found !== undefined;
  }

  visible(width: number, height: number): Visible {
    const isResized = width !== this.#size.width;
    this.#size = { width, height };
    if (isResized) {
      this.refold();
      this.#seekAgain?.();
    }
    this.#seekAgain = undefined;

    // Near the start of the thread there may be fewer lines above the cursor than its row needs.
    const { position: top, moved } = this.#walk(this.#cursor, -clamp(this.#row, 0, height - 1));
    this.#row = -moved;

    const lines = this.#linesFrom(top, height).map((line) => {
      // An unwrapped line may run to megabytes, of which only the start is on the screen.
      const start = textOf(line).slice(0, 2 * width);
      return [span(' '), ...mark(line, findMatches(start, this.terms))];
    });
    return { lines, row: this.#row };
  }

  get #context(): BlockContext {
    return {
      ...this.#display,
      session: this.#session,
      viewOf: this.viewOf,
      responses: this.#responses,
      isOpen: (subject) => this.#isOpen(subject),
    };
  }

  #toTop(index: number): void {
    const block = this.#blocks[index];
    if (!block) return;
    // A prompt's first line is the rule above it.
    const line = isPrompt(block) ? 1 : 0;
    this.#cursor = { block: index, line };
    this.#row = line;
  }

  /** Opens the folds around an item, and goes to its line that has the most terms. */
  #reveal(found: ItemBlock): void {
    const { item, turn } = found;
    const isInsideTurn = item.kind === 'event' || foldTurn(turn).steps.includes(item);
    if (isInsideTurn) this.#folds.set(turn, true);
    this.#folds.set(item, true);
    this.refold(found);

    this.#toTop(this.#cursor.block);
    this.#seek((line) => this.terms.filter((term) => holdsAll(textOf(line), [term])).length);
  }

  /** Goes to the first line of the current block with the best score. False when all have 0. */
  #seek(scoreOf: (line: StyledLine) => number): boolean {
    const scores = this.#linesAt(this.#cursor.block).map(scoreOf);
    const best = scores.reduce((a, b) => Math.max(a, b), 0);
    if (best === 0) return false;
    this.#cursor.line = scores.indexOf(best);
    this.#row = Math.floor(this.#size.height / 4);
    this.#seekAgain = () => this.#seek(scoreOf);
    return true;
  }

  #isOpen(subject: Item | Turn): boolean {
    const chosen = this.#folds.get(subject);
    if (chosen !== undefined) return chosen;

    const { thinking, tools } = this.#display;
    const isTurn = !('kind' in subject);
    if (isTurn) return tools || (thinking && subject.items.some(({ kind }) => kind === 'thinking'));
    if (subject.kind === 'call') return tools || this.viewOf(subject).prominent;
    return subject.kind === 'thinking' && thinking;
  }

  /** The block of the same item, or else the first of the same turn, or else the very first. */
  #indexOf(target: Block | undefined): number {
    const isSameTurn = ({ turn }: Block): boolean => turn === target?.turn;
    const same = this.#blocks.findIndex((one) => isSameTurn(one) && one.item === target?.item);
    return same >= 0 ? same : Math.max(0, this.#blocks.findIndex(isSameTurn));
  }

  #linesAt(index: number): StyledLine[] {
    const block = this.#blocks[index];
    if (!block) return [];
    if (this.#lines.size > REMEMBERED_BLOCKS) this.#lines.clear();
    // Each line is drawn after one space.
    const width = this.#size.width - 1;
    return ensure(this.#lines, block, () => blockLines(block, { ...this.#context, width }));
  }

  #lastLineOf(block: number): number {
    return Math.max(0, this.#linesAt(block).length - 1);
  }

  #linesFrom(top: Position, count: number): StyledLine[] {
    const lines = this.#linesAt(top.block).slice(top.line, top.line + count);
    for (let block = top.block + 1; block < this.#blocks.length && lines.length < count; block++) {
      lines.push(...this.#linesAt(block).slice(0, count - lines.length));
    }
    return lines;
  }

  /** The line before or after a position. There is none beyond the ends of the thread. */
  #neighbour({ block, line }: Position, step: number): Position | undefined {
    const isInBlock = line + step >= 0 && line + step < this.#linesAt(block).length;
    if (isInBlock) return { block, line: line + step };
    const next = block + step;
    if (!this.#blocks[next]) return undefined;
    return { block: next, line: step > 0 ? 0 : this.#lastLineOf(next) };
  }

  /** Moves from a position by some lines, as far as there are any. */
  #walk(from: Position, distance: number): { position: Position; moved: number } {
    const step = Math.sign(distance);
    let position = from;
    let moved = 0;
    while (moved !== distance) {
      const next = this.#neighbour(position, step);
      if (!next) break;
      position = next;
      moved += step;
    }
    return { position, moved };
  }

  /** Every item, folded or not. */
  #allItems(): ItemBlock[] {
    return this.#thread.turns.flatMap((turn) =>
      turnItems(turn).map((item) => ({ turn, item, isStep: false })),
    );
  }

  /** Starting from the cursor, and going round the end of the thread. */
  #searchOrder(where: 'here' | 'next' | 'previous'): ItemBlock[] {
    const all = this.#allItems();
    const { current } = this;
    const here = all.findIndex(({ item, turn }) =>
      current?.item ? item === current.item : turn === current?.turn,
    );
    const from = Math.max(0, where === 'next' ? here + 1 : here);
    const onwards = [...all.slice(from), ...all.slice(0, from)];
    return where === 'previous' ? onwards.reverse() : onwards;
  }
}
