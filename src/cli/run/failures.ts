import { countValues } from '../../base/collections.ts';
import { oneLine } from '../../base/text.ts';
import { gatherMoments } from '../../catalog/queries/moments.ts';
import { type Filter, isTool, timeFilter } from '../../catalog/queries/select.ts';
import { CAUSE_NAMES } from '../../insights/cause-names.ts';
import { type Failure, messagePattern, type Moment } from '../../insights/failures.ts';
import { SEQUELS } from '../../insights/sequels.ts';
import type { SessionInsights } from '../../insights/session-insights.ts';
import type { Context } from '../context.ts';
import { reading, selected } from '../sessions.ts';
import { localClock, shortId } from '../tables.ts';

interface Flags extends Filter {
  cause?: string;
  by?: 'cause' | 'message' | 'tool';
  corrections?: boolean;
  limit?: number;
}

function momentsOf<Kind extends Moment>(
  context: Context,
  filter: Filter,
  pick: (insights: SessionInsights) => Kind[],
): Promise<Omit<Kind, 'key'>[]> {
  return reading(context, (catalog) => {
    const isInTime = timeFilter(catalog, filter, context.now());
    return gatherMoments(catalog, selected(context, catalog, filter), pick)
      .filter(({ timestamp }) => isInTime(timestamp))
      .map(({ key: _key, ...moment }) => moment);
  });
}

function story(
  { out, settings }: Context,
  { sessionId, timestamp }: Omit<Moment, 'key'>,
  heading: string,
  rows: Record<string, string>,
): string[] {
  const width = Math.min(out.width, 200) - 10;
  return [
    `${out.paint(shortId(sessionId), 'yellow')} ${out.paint(localClock(settings)(timestamp), 'dim')} ${out.paint(oneLine(heading, width - 16), 'bold')}`,
    ...Object.entries(rows).flatMap(([label, text]) =>
      text
        ? `  ${out.paint(label.padEnd(7), 'dim')} ${out.paint(oneLine(text, width), label === 'Error' ? 'red' : undefined)}`
        : [],
    ),
    '',
  ];
}

export async function failures(context: Context, flags: Flags): Promise<void> {
  const { out } = context;
  if (flags.corrections) {
    const corrections = (await momentsOf(context, flags, (insights) => insights.corrections)).slice(
      0,
      flags.limit,
    );
    return out.data(corrections, () =>
      corrections.flatMap((one) =>
        story(context, one, `${one.kind}: ${one.about}`, { Said: one.words }),
      ),
    );
  }
  const isWanted = ({ tool, cause }: Failure): boolean =>
    (flags.cause ?? cause) === cause && (!flags.tool || isTool(tool, flags.tool));
  const found = await momentsOf(context, flags, (insights) => insights.failures.filter(isWanted));
  const { by } = flags;
  if (by) {
    const groups = countValues(
      found.map((failure) => (by === 'message' ? messagePattern(failure.message) : failure[by])),
    ).slice(0, flags.limit);
    const table = {
      headings: ['Count>', by.replace(/^./, (first) => first.toUpperCase())],
      rows: groups.map(([key, count]) => [String(count), key]),
    };
    return out.data(
      groups.map(([key, count]) => ({ key, count })),
      () => out.table(table),
    );
  }
  const shown = found.slice(0, flags.limit);
  return out.data(shown, () =>
    shown.flatMap((one) => {
      const then = [SEQUELS[one.followUp.kind], one.followUp.words].filter(Boolean).join(': ');
      return story(context, one, `${one.tool} ${one.target}`, {
        Cause: CAUSE_NAMES[one.cause],
        Error: one.cause === 'refused' ? '' : one.message,
        Asked: one.prompt,
        Claude: one.remark,
        Then: then,
      });
    }),
  );
}
