import { countValues } from '../../base/collections.ts';
import { capitalised, oneLine } from '../../base/text.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { CAUSE_NAMES } from '../../insights/cause-names.ts';
import { messagePattern } from '../../insights/failures.ts';
import { followUpLabel } from '../../insights/follow-ups.ts';
import { shortId } from '../../model/ids.ts';
import type { ItemLink } from '../../model/item-link.ts';
import { listCorrections, type ListedFailure, listFailures } from '../../operations/failures.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { scopeFor } from '../common/scope.ts';
import { reading } from '../common/sessions.ts';

interface Flags extends Filter {
  cause?: string;
  by?: 'cause' | 'message' | 'tool';
  corrections?: boolean;
  limit?: number;
}

const MAX_WIDTH = 200;
const LABEL_WIDTH = 7;
/** A label with its indent and the space after it. */
const ROW_MARGIN = LABEL_WIDTH + 3;
/** A short id and a time, with their spaces. */
const HEADING_MARGIN = 26;

/** A heading, and a labelled line for each row that has any text. */
function story(
  { out, settings, now }: Context,
  { sessionId, timestamp }: Omit<ItemLink, 'key'>,
  heading: string,
  rows: Record<string, string>,
): string[] {
  const width = Math.min(out.width, MAX_WIDTH);
  const id = out.paint(shortId(sessionId), 'yellow');
  const time = out.paint(chosenClock({ settings, now })(timestamp), 'dim');
  const title = out.paint(oneLine(heading, width - HEADING_MARGIN), 'bold');
  const lines = [`${id} ${time} ${title}`];
  for (const [label, text] of Object.entries(rows)) {
    if (!text) continue;
    const name = out.paint(label.padEnd(LABEL_WIDTH), 'dim');
    const style = label === 'Error' ? 'red' : undefined;
    const value = out.paint(oneLine(text, width - ROW_MARGIN), style);
    lines.push(`  ${name} ${value}`);
  }
  return [...lines, ''];
}

function printCorrections(context: Context, catalog: Catalog, flags: Flags): Promise<void> {
  const found = listCorrections(scopeFor(context, catalog), flags);
  const shown = found.slice(0, flags.limit);
  return context.out.data(shown, () =>
    shown.flatMap((one) => story(context, one, `${one.kind}: ${one.about}`, { Said: one.words })),
  );
}

function printCounts(
  { out }: Context,
  found: readonly ListedFailure[],
  by: NonNullable<Flags['by']>,
  limit: number | undefined,
): Promise<void> {
  const keys = found.map((one) => (by === 'message' ? messagePattern(one.message) : one[by]));
  const groups = countValues(keys).slice(0, limit);
  const table = {
    headings: ['Count>', capitalised(by)],
    rows: groups.map(([key, count]) => [String(count), key]),
  };
  const json = groups.map(([key, count]) => ({ key, count }));
  return out.data(json, () => out.table(table));
}

function failureStory(context: Context, catalog: Catalog, failure: ListedFailure): string[] {
  const { speaker } = catalog.summary(failure.sessionId)?.agent ?? catalog.terms;
  const { kind, words } = failure.followUp;
  return story(context, failure, `${failure.tool} ${failure.target}`, {
    Cause: CAUSE_NAMES[failure.cause],
    Error: failure.cause === 'refused' ? '' : failure.message,
    Asked: failure.prompt,
    Brief: failure.brief ?? '',
    [speaker]: failure.remark,
    Then: [followUpLabel(kind, speaker), words].filter(Boolean).join(': '),
  });
}

function printFailures(context: Context, catalog: Catalog, flags: Flags): Promise<void> {
  const found = listFailures(scopeFor(context, catalog), flags);
  if (flags.by) return printCounts(context, found, flags.by, flags.limit);
  const shown = found.slice(0, flags.limit);
  return context.out.data(shown, () => shown.flatMap((one) => failureStory(context, catalog, one)));
}

export function failures(context: Context, flags: Flags): Promise<void> {
  const print = flags.corrections ? printCorrections : printFailures;
  return reading(context, (catalog) => print(context, catalog, flags));
}
