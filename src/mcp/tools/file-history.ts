import * as z from 'zod';
import { formatChanges, plural } from '../../base/format.ts';
import { fenced } from '../../base/markdown-text.ts';
import { oneLine, shorten } from '../../base/text.ts';
import { whatIsMissing } from '../../catalog/queries/tracked-files.ts';
import { type CitedChange, fileHistory } from '../../operations/file-history.ts';
import { FILTER_SHAPE, filterFrom } from '../../operations/filter-request.ts';
import type { Scope } from '../../operations/scope.ts';
import { hunksText } from '../../session/part-text.ts';
import { factLine, localTime } from '../replies/citing.ts';
import { listReply, pagingShape } from '../replies/listing.ts';
import { defineMcpTool } from './define.ts';

const USUAL_CHANGES = 20;
const PROMPT_LENGTH = 300;
const DIFF_LENGTH = 1200;
const HOW_TO_READ =
  'read_session with "detail": "all" gives the whole of a change, and its reason.';

function diffOf({ hunks }: CitedChange): string {
  const text = hunksText(hunks);
  return fenced(shorten(text, DIFF_LENGTH), 'diff');
}

function entryOf(scope: Scope, change: CitedChange, withDiff: boolean): string {
  const { sessionId, turn, timestamp, action, added = 0, removed = 0, prompt } = change;
  const lines = [
    factLine(
      `Session ${sessionId}`,
      turn !== undefined && `turn ${turn}`,
      localTime(scope, timestamp),
      `${action} ${formatChanges({ added, removed })}`,
    ),
    prompt && `Prompt: ${oneLine(prompt, PROMPT_LENGTH)}`,
    withDiff && diffOf(change),
  ];
  return `${lines.filter(Boolean).join('\n')}\n\n`;
}

const { project, session, agent, since, until, branch } = FILTER_SHAPE;

export const fileHistoryTool = defineMcpTool({
  name: 'file_history',
  title: 'See how a file was changed',
  description:
    'Lists the changes that past sessions made to one file, the latest first, each with its ' +
    'session and turn, the prompt that led to it, and the start of its diff. Use it to learn why ' +
    'code is as it is, including attempts that were never committed.',
  input: {
    path: z.string().min(1).describe('Absolute, from the root of its project, or only its end.'),
    project,
    session,
    agent,
    since,
    until,
    branch,
    diffs: z.boolean().default(true).describe('False leaves the diffs out, for an overview.'),
    ...pagingShape(USUAL_CHANGES),
  },
  run(scope, input) {
    const history = fileHistory(scope, input.path, filterFrom(input), input);
    const { items, total } = history.changes;
    const heading = factLine(`File ${history.path}`, `project ${history.project.name}`);
    const entries = items.map((change, position) => {
      const entry = entryOf(scope, change, input.diffs);
      return position === 0 ? `${heading}\n\n${entry}` : entry;
    });
    const remarks = [`${plural(total, 'change')} in all. ${whatIsMissing(scope.catalog)}`];
    const hasMore = total > input.offset + items.length;
    return listReply({ ...input, entries, hasMore, remarks: [...remarks, HOW_TO_READ] });
  },
});
