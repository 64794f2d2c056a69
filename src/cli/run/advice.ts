import { groupBy } from '../../base/collections.ts';
import { projectAdvice } from '../../catalog/queries/advice.ts';
import { type Filter, timeFilter } from '../../catalog/queries/select.ts';
import { howOften } from '../../insights/advice/weigh.ts';
import { type Advice, ADVICE_HEADINGS, type ProjectAdvice } from '../../model/advice.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { reading, selected } from '../common/sessions.ts';

interface Flags extends Filter {
  limit?: number;
}

/** The JSON has all of it. */
const PRINTED_EVIDENCE = 3;

function adviceLines({ out, settings, now }: Context, advice: Advice): string[] {
  const { kind, text, detail, worked, evidence } = advice;
  const clock = chosenClock({ settings, now });
  const lines = [`    ${out.paint(text, 'bold')}  ${out.paint(howOften(advice), 'dim')}`];
  if (detail) lines.push(out.paint(`      ${kind === 'command' ? 'Error ' : 'Latest'}  ${detail}`));
  if (worked) lines.push(out.paint(`      Worked  ${worked.command}`));
  for (const { timestamp, url } of evidence.slice(0, PRINTED_EVIDENCE)) {
    lines.push(out.paint(`      ${clock(timestamp)}  ${url}`, 'dim'));
  }
  return lines;
}

function projectLines(context: Context, found: ProjectAdvice): string[] {
  const { out } = context;
  const title = `${found.project.name}: for ${found.instructionsFiles.join(' and ')}`;
  const sections = [...groupBy(found.advice, ({ kind }) => kind)].flatMap(([kind, own]) => [
    out.paint(`  ${ADVICE_HEADINGS[kind]}`, 'yellow'),
    ...own.flatMap((one) => adviceLines(context, one)),
  ]);
  return [out.paint(title, 'bold'), ...sections, ''];
}

function limited(found: ProjectAdvice, limit: number | undefined): ProjectAdvice {
  const byKind = [...groupBy(found.advice, ({ kind }) => kind).values()];
  return { ...found, advice: byKind.flatMap((own) => own.slice(0, limit)) };
}

export function advice(context: Context, flags: Flags): Promise<void> {
  return reading(context, (catalog) => {
    const isInTime = timeFilter(catalog, flags, context.now());
    const found = projectAdvice(catalog, selected(context, catalog, flags), isInTime);
    if (found.length === 0) {
      context.log.say(
        'info',
        'There is nothing to suggest: no correction, and nothing that recurs.',
      );
    }
    const shown = found.map((one) => limited(one, flags.limit));
    return context.out.data(shown, () => shown.flatMap((one) => projectLines(context, one)));
  });
}
