import { terminalText } from '../../base/ansi.ts';
import { withoutPause } from '../../base/steps.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { describeSession } from '../../catalog/open-session.ts';
import type { Detail } from '../../config/choices.ts';
import type { ReadRequest } from '../../export/hand-over/request.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { narrowedTo } from '../../session/display/find-words.ts';
import { chooseTurns, numberedTurns } from '../../session/display/numbered-turns.ts';
import { describeTurns } from '../../session/display/turn-ranges.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { misuse } from '../common/misuse.ts';
import { isPath, readingOne } from '../common/named-sessions.ts';
import { lastingId, showCommand } from '../common/next-commands.ts';
import { paintLine, printedLines } from '../tui/printed.ts';
import { boldSpan, span } from '../tui/spans.ts';

interface Flags {
  turns?: string;
  detail: Detail;
  budget?: number;
  part?: number;
  find?: string;
}

async function handOverLines(
  catalog: Catalog,
  summary: SessionSummary,
  commandFor: (request: ReadRequest) => string,
  flags: Flags & { budget: number },
): Promise<string[]> {
  const { handOver } = await import('../../export/hand-over/hand-over.ts');
  const { codeSpan } = await import('../../base/markdown-text.ts');
  const howToRead = (request: ReadRequest): string => codeSpan(commandFor(request));
  const markdown = handOver(catalog, summary, { ...flags, howToRead });
  return terminalText(markdown).trimEnd().split('\n');
}

async function conversationLines(
  { out, settings, now }: Context,
  catalog: Catalog,
  summary: SessionSummary,
  flags: Flags,
): Promise<string[]> {
  const { turns, find } = flags;
  const detail = find === undefined ? flags.detail : 'all';
  const session = catalog.session(summary.id);
  const all = numberedTurns(session);
  const viewOf = withoutPause(describeSession(session));
  const named = chooseTurns(all, turns);
  const chosen = find === undefined ? named : narrowedTo(named, find, viewOf);
  const highlighter = out.inColour ? await import('../../site/markup/highlighter.ts') : undefined;
  const body = printedLines(chosen, {
    session,
    viewOf,
    detail,
    width: out.width,
    clock: chosenClock({ settings, now }),
    highlight: await highlighter?.loadHighlighter(),
  });

  const numbers = chosen.map(({ number }) => number);
  const extent = `${describeTurns(numbers)} of ${all.length}`;
  const facts = [summary.id, summary.project.name, extent].filter(Boolean);
  const head = [[boldSpan(summary.title)], [span(facts.join(' · '), 'muted')]];
  const isHidden = session.threads[0]?.turns.length === 0 && detail !== 'all';
  if (isHidden) body.push([span('Only its subagents survive. --detail all prints them.')]);
  if (find !== undefined) {
    body.push([], [span('Other steps are left out, because of --find.', 'muted')]);
  }
  return [...head, ...body].map((line) => paintLine(line, out.paint));
}

export async function show(context: Context, name: string, flags: Flags): Promise<void> {
  const { budget, part } = flags;
  if (part !== undefined && budget === undefined) {
    throw misuse(
      '--part needs --budget, which says how large a part is.',
      'Add --budget 8k, or drop --part to print it all.',
    );
  }
  // The catalog is closed before the pager opens, since that may stay open for hours.
  const { id, lines } = await readingOne(context, name, async (catalog, summary) => {
    const lastingName = isPath(context, name)
      ? context.pathOf(name)
      : lastingId(catalog, summary.id);
    const commandFor = (request: ReadRequest): string => showCommand(context, lastingName, request);
    const printed =
      budget === undefined
        ? conversationLines(context, catalog, summary, flags)
        : handOverLines(catalog, summary, commandFor, { ...flags, budget });
    return { id: summary.id, lines: await printed };
  });
  const json = context.options.json && { id, text: terminalText(lines.join('\n')) };
  await context.out.data(json, () => lines);
}
