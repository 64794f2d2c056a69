import { diffArrays } from 'diff';
import { plural } from '../../base/format.ts';
import { oneLine } from '../../base/text.ts';
import { openSession } from '../../catalog/open-session.ts';
import { sessionFacts } from '../../export/facts.ts';
import { codeContextJson } from '../../export/json-shapes/code-context.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import { itemHeading } from '../../export/text.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { wordsOf } from '../../session/display/items.ts';
import { placedItems } from '../../session/display/open-session.ts';
import { passageOf } from '../../session/display/passages.ts';
import type { Context } from '../common/context.ts';
import { readingNamed } from '../common/sessions.ts';

interface Side {
  summary: SessionSummary;
  files: string[];
  steps: { content: string; line: string }[];
}

const MAX_EDITS = 2000;

/** Each is read on its own, because two files may be copies of one session, which a catalog would merge. */
function readSide(context: Context, name: string): Promise<Side[]> {
  return readingNamed(context, [name], (catalog, sessions) =>
    sessions.map((summary) => {
      const opened = openSession(catalog.session(summary.id));
      const { session, viewOf } = opened;
      const items = placedItems(session.threads.slice(0, 1)).filter(
        ({ item }) => item.kind !== 'event',
      );
      const steps = items.map(({ item }) => ({
        content: `${item.kind} ${passageOf(item, viewOf)}`,
        line: oneLine(`${itemHeading(item, opened)}: ${wordsOf(item)}`, 200).replace(/:$/, ''),
      }));
      return {
        summary,
        steps,
        files: codeContextJson(catalog.insights(summary.id).files).filesChanged,
      };
    }),
  );
}

export async function diff(context: Context, names: [string, string]): Promise<void> {
  const { out } = context;
  const [first, second] = [
    ...(await readSide(context, names[0])),
    ...(await readSide(context, names[1])),
  ];
  if (!first || !second) return;
  const edits = diffArrays(first.steps, second.steps, {
    comparator: (a, b) => a.content === b.content,
    maxEditLength: MAX_EDITS,
  }) ?? [
    { removed: true, added: false, value: first.steps },
    { removed: false, added: true, value: second.steps },
  ];
  const runs = edits.map(({ added, removed, value }) => ({
    in: added ? 'second' : removed ? 'first' : 'both',
    steps: value.map(({ line }) => line),
  }));
  const only = (own: Side, other: Side): string[] =>
    own.files.filter((file) => !other.files.includes(file));
  const filesChanged = {
    first: only(first, second),
    second: only(second, first),
    both: first.files.filter((file) => second.files.includes(file)),
  };

  await out.data(
    {
      first: conversationJson(first.summary),
      second: conversationJson(second.summary),
      filesChanged,
      runs,
    },
    () => {
      const [before, after] = [first, second].map(
        ({ summary, files }) =>
          new Map([
            ['Title', summary.title],
            ...sessionFacts(summary),
            ['Changed', files.join(', ')],
          ]),
      );
      const signed = (side: string, line: string): string =>
        side === 'first' ? out.paint(`- ${line}`, 'red') : out.paint(`+ ${line}`, 'green');
      const facts = [...(before ?? [])].filter(([label, value]) => after?.get(label) !== value);
      return [
        ...facts.flatMap(([label, value]) => [
          signed('first', `${label}: ${value}`),
          signed('second', `${label}: ${after?.get(label) ?? ''}`),
        ]),
        '',
        ...runs.flatMap((run) =>
          run.in === 'both'
            ? [out.paint(`  ${plural(run.steps.length, 'step')} in common`, 'dim')]
            : run.steps.map((line) => signed(run.in, line)),
        ),
      ];
    },
  );
}
