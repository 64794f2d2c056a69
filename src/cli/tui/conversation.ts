import { type Item, type Session, type Thread, type Turn, turnItems } from '../../model/session.ts';
import { findMatches, holdsAll, type Term } from '../../search/query.ts';
import { foldTurn } from '../../session/display/fold.ts';
import { passageOf } from '../../session/display/passages.ts';
import type { CallViews } from '../../session/tools/describe.ts';
import { type Block, type BlockContext, blockLines, blocksOf, type Display } from './blocks.ts';
import { mark, span, type StyledLine, textOf } from './spans.ts';

interface Position {
  block: number;
  line: number;
}

/** How many blocks keep their lines. Only those near the screen are ever laid out. */
const REMEMBERED_BLOCKS = 400;

/** One thread on the screen, with a cursor on one of its lines. */
export class Conversation {
  readonly viewOf: CallViews;
  terms: Term[] = [];
  #blocks: Block[] = [];
  #cursor: Position = { block: 0, line: 0 };
  /** The row of the screen that the cursor is on. */
  #row = 0;
  #size = { width: 80, height: 24 };
  readonly #session: Session;
  readonly #thread: Thread;
  readonly #display: Display;
  readonly #responses: BlockContext['responses'];
  readonly #folds = new Map<Item | Turn, boolean>();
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

  get #context(): BlockContext {
    const { thinking, tools } = this.#display;
    const opensUnasked = (subject: Item | Turn): boolean => {
      if (!('kind' in subject))
        return tools || (thinking && subject.items.some(({ kind }) => kind === 'thinking'));
      return subject.kind === 'thinking'
        ? thinking
        : subject.kind === 'call' && (tools || this.viewOf(subject).prominent);
    };
    return {
      ...this.#display,
      session: this.#session,
      viewOf: this.viewOf,
      responses: this.#responses,
      isOpen: (subject) => this.#folds.get(subject) ?? opensUnasked(subject),
    };
  }

  #linesAt(index: number): StyledLine[] {
    const block = this.#blocks[index];
    if (!block) return [];
    if (this.#lines.size > REMEMBERED_BLOCKS) this.#lines.clear();
    const lines = this.#lines.get(block) ?? blockLines(block, this.#size.width - 1, this.#context);
    this.#lines.set(block, lines);
    return lines;
  }

  /** Moves from a position by some lines, as far as there are any. */
  #walk(from: Position, distance: number): Position & { moved: number } {
    let { block, line } = from;
    let moved = 0;
    for (const step = Math.sign(distance); moved !== distance; moved += step) {
      if (line + step >= 0 && line + step < this.#linesAt(block).length) line += step;
      else if (!this.#blocks[block + step]) break;
      else [block, line] = [block + step, step > 0 ? 0 : this.#linesAt(block + step).length - 1];
    }
    return { block, line, moved };
  }

  /** Call it when the display has changed. The cursor stays on its item, or else on its turn. */
  refold(forgetChoices = false, target = this.current): void {
    if (forgetChoices) this.#folds.clear();
    this.#blocks = blocksOf(this.#thread, this.#context);
    this.#lines.clear();
    const same = this.#blocks.findIndex(
      ({ item, turn }) => item === target?.item && turn === target?.turn,
    );
    const block = Math.max(
      0,
      same >= 0 ? same : this.#blocks.findIndex(({ turn }) => turn === target?.turn),
    );
    this.#cursor = {
      block,
      line: Math.max(0, Math.min(this.#cursor.line, this.#linesAt(block).length - 1)),
    };
  }

  /** With `scrolls`, the text moves and the cursor keeps its row. */
  move(distance: number, scrolls = false): void {
    const { moved, ...position } = this.#walk(this.#cursor, distance);
    this.#cursor = position;
    if (!scrolls) this.#row += moved;
  }

  click(row: number): void {
    this.move(row - this.#row);
    this.toggle();
  }

  toEdge(isEnd: boolean): void {
    const block = isEnd ? Math.max(0, this.#blocks.length - 1) : 0;
    this.#cursor = { block, line: isEnd ? Math.max(0, this.#linesAt(block).length - 1) : 0 };
    this.#row = isEnd ? this.#size.height : 0;
  }

  toPrompt(direction: 1 | -1): void {
    const isPrompt = ({ item }: Block, index: number): boolean =>
      (item?.kind === 'prompt' || item?.kind === 'command') &&
      (index - this.#cursor.block) * direction > 0;
    const block =
      direction > 0 ? this.#blocks.findIndex(isPrompt) : this.#blocks.findLastIndex(isPrompt);
    if (block >= 0) [this.#cursor, this.#row] = [{ block, line: 1 }, 1];
  }

  toggle(): void {
    const subject = this.current?.item ?? this.current?.turn;
    if (!subject) return;
    this.#folds.set(subject, !this.#context.isOpen(subject));
    this.refold();
  }

  /** Goes to the next item that holds the terms, opening its folds. With 0, the current one counts. */
  find(direction: 1 | 0 | -1): boolean {
    const items = this.#thread.turns.flatMap((turn) =>
      turnItems(turn).map((item) => ({ turn, item, isStep: false })),
    );
    const here = items.findIndex(({ item, turn }) =>
      this.current?.item ? item === this.current.item : turn === this.current?.turn,
    );
    const from = Math.max(0, here + Math.max(0, direction));
    const ordered = [...items.slice(from), ...items.slice(0, from)];
    const found = (direction < 0 ? ordered.reverse() : ordered).find(({ item }) =>
      holdsAll(passageOf(item, this.viewOf), this.terms),
    );
    if (!found || this.terms.length === 0) return false;
    this.#folds.set(found.item, true);
    if (foldTurn(found.turn).steps.includes(found.item) || found.item.kind === 'event')
      this.#folds.set(found.turn, true);
    this.refold(false, found);
    this.#cursor.line = Math.max(
      0,
      this.#linesAt(this.#cursor.block).findIndex(
        (line) => findMatches(textOf(line), this.terms).length > 0,
      ),
    );
    this.#row = this.#size.height >> 2;
    return true;
  }

  /** The lines on the screen, and which of them has the cursor. */
  visible(width: number, height: number): { lines: StyledLine[]; row: number } {
    const resized = width !== this.#size.width;
    this.#size = { width, height };
    if (resized) this.refold();
    const { moved, ...top } = this.#walk(
      this.#cursor,
      -Math.max(0, Math.min(this.#row, height - 1)),
    );
    this.#row = -moved;
    const lines: StyledLine[] = [];
    for (
      let { block, line } = top;
      lines.length < height && block < this.#blocks.length;
      block++, line = 0
    ) {
      lines.push(...this.#linesAt(block).slice(line, line + height - lines.length));
    }
    const marked = lines.map((line) => [
      span(' '),
      ...mark(line, findMatches(textOf(line).slice(0, 2 * width), this.terms)),
    ]);
    return { lines: marked, row: this.#row };
  }
}
