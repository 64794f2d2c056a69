import { type Item, type Role, type Thread, type Turn, turnItems } from '../../model/session.ts';
import type { ApiResponse } from '../../model/usage.ts';
import { foldTurn, isLoud } from '../../session/display/fold.ts';
import type { DescribedSession } from '../../session/display/items.ts';
import { roleOf } from '../../session/display/passages.ts';
import type { Highlighter } from '../../site/markup/highlighter.ts';

/** What the cursor moves over. A block without an item is the line that sums up a turn's work. */
export interface Block {
  turn: Turn;
  item?: Item;
  /** It is part of the turn's work, and is indented under that line. */
  isStep: boolean;
  /** It is the first of an abandoned turn that has no prompt to say so. */
  beginsRetried?: boolean;
}

/** How the conversation is shown. */
export interface Display {
  thinking: boolean;
  tools: boolean;
  wraps: boolean;
  times: boolean;
  tokens: boolean;
  lineNumbers?: boolean;
  /** A rule with the turn's number stands above each prompt. */
  numbersTurns?: boolean;
  /** Shows only the items of one role, unfolded. */
  role?: Role;
  /** Leaves out nothing that a search can match, not even the marks of Markdown. */
  verbatim?: boolean;
  highlight?: Highlighter;
  clock: (time: string) => string;
}

export interface BlockContext extends Display, DescribedSession {
  responses: ReadonlyMap<string, ApiResponse>;
  isOpen: (subject: Item | Turn) => boolean;
}

function turnBlocks(turn: Turn, { role, isOpen, tools, verbatim }: BlockContext): Block[] {
  const blockOf = (item: Item): Block => ({ turn, item, isStep: false });
  if (role) {
    const own = turnItems(turn).filter((item) => roleOf(item) === role);
    return own.map(blockOf);
  }

  const { lead, steps, answer } = foldTurn(turn, { joinsRetries: !verbatim });
  const workLine = steps.length > 0 ? [{ turn, isStep: false }] : [];
  const work = isOpen(turn) ? steps.map((item) => ({ turn, item, isStep: true })) : [];
  const showsQuietEvents = tools || isOpen(turn);
  const shown = answer.filter((item) => item.kind !== 'event' || isLoud(item) || showsQuietEvents);
  return [...lead.map(blockOf), ...workLine, ...work, ...shown.map(blockOf)];
}

/** Folds turns as the site does. It lays nothing out, so it is quick for a session of any size. */
export function blocksOf({ turns }: Pick<Thread, 'turns'>, context: BlockContext): Block[] {
  return turns.flatMap((turn) => {
    const blocks = turnBlocks(turn, context);
    const [first] = blocks;
    if (first && turn.abandoned && !turn.opener) first.beginsRetried = true;
    return blocks;
  });
}
