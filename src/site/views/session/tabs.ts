import { stripAnsi } from '../../../base/ansi.ts';
import { chunks, compareText, groupBy } from '../../../base/collections.ts';
import { formatChanges, plural } from '../../../base/format.ts';
import { countLines, oneLine } from '../../../base/text.ts';
import type { Respellings } from '../../../catalog/queries/file-spellings.ts';
import { fileUrl } from '../../../catalog/queries/files.ts';
import { CAUSE_NAMES } from '../../../insights/cause-names.ts';
import { isChange } from '../../../insights/file-activity.ts';
import { summariseFiles } from '../../../insights/file-summary.ts';
import { followUpLabel } from '../../../insights/follow-ups.ts';
import type { SessionInsights } from '../../../insights/session-insights.ts';
import type { FileSummary } from '../../../model/file.ts';
import type { Session, Thread } from '../../../model/session.ts';
import type { SessionSummary } from '../../../model/summary.ts';
import { codeBlocksOf } from '../../../session/display/code-blocks.ts';
import { wentWrong } from '../../../session/display/fold.ts';
import { isProblem, OUTCOMES, threadTitle, turnTitle } from '../../../session/display/items.ts';
import { startingTurns } from '../../../session/display/numbered-turns.ts';
import {
  type OpenSession,
  placedCalls,
  placedItems,
} from '../../../session/display/open-session.ts';
import { sessionFolder } from '../../../session/site-urls.ts';
import { blockNames } from '../../browser-data/block-names.ts';
import type { RowGroup, TabRow } from '../../content/session-page.ts';

export interface Tab {
  name: string;
  count: number;
  pages: { file: string; groups: RowGroup[] }[];
}

interface GroupedRow extends TabRow {
  group: string;
}

type Labels = ReadonlyMap<Thread, string>;

const ROWS_PER_PAGE = 1500;
const SHOWN_RANGES = 4;

/** By thread, as "Turn 3 · Subagent: Find the tests". Its own turns would mean nothing here. */
function subagentLabels({ threads }: Session): Labels {
  const startedIn = startingTurns({ threads });
  const labelOf = (thread: Thread): string => {
    const turn = startedIn.get(thread.id);
    return `${turn === undefined ? '' : `Turn ${turn} · `}Subagent: ${threadTitle(thread)}`;
  };
  const subagents = threads.filter(({ subagent }) => subagent);
  return new Map(subagents.map((thread) => [thread, labelOf(thread)]));
}

function codeRows({ session, viewOf, layout }: OpenSession, labels: Labels): GroupedRow[] {
  const rows = placedItems(session.threads).flatMap(({ item, turn, thread }) => {
    const blocks = codeBlocksOf(item, viewOf);
    const names = blockNames(blocks.map(({ code }) => stripAnsi(code)));
    return blocks.map(({ language, code, origin }, index) => ({
      group: origin === 'json' ? 'JSON objects' : oneLine(language, 30),
      href: layout.href(item.anchor).replace('#', `?block=${names[index] ?? ''}#`),
      label: labels.get(thread) ?? `Turn ${turn.number}`,
      text: oneLine(code, 120),
      isCode: true,
      note: plural(countLines(code), 'line'),
    }));
  });
  return rows.sort((a, b) => compareText(a.group.toLowerCase(), b.group.toLowerCase()));
}

function toolRows({ session, viewOf, layout }: OpenSession, labels: Labels): GroupedRow[] {
  return placedCalls(session.threads).map(({ item, turn, thread }) => {
    const { label, target, targetIsPath, note } = viewOf(item);
    return {
      group: labels.get(thread) ?? `${turn.number}. ${turnTitle(turn, 90)}`,
      href: layout.href(item.anchor),
      label,
      text: targetIsPath ? target : oneLine(target, 120),
      isPath: targetIsPath,
      note: isProblem(item.outcome) ? OUTCOMES[item.outcome].word : note,
      failed: wentWrong(item),
    };
  });
}

function errorRows(
  { session, viewOf, urlOf }: OpenSession,
  { failures }: SessionInsights,
  labels: Labels,
  local: (url: string) => string,
): GroupedRow[] {
  const calls = new Map(placedCalls(session.threads).map((one) => [urlOf(one.item), one]));
  // What the user stopped comes after what went wrong.
  const inOrder = failures.toSorted((a, b) => Number(wentWrong(b)) - Number(wentWrong(a)));
  return inOrder.map((failure) => {
    const { cause, url, tool, target, targetIsPath, message, followUp } = failure;
    const call = calls.get(url);
    const text = followUpLabel(followUp.kind, session.agent.speaker);
    return {
      group: CAUSE_NAMES[cause],
      href: local(url),
      label: call ? viewOf(call.item).label : tool,
      text: target,
      isPath: targetIsPath,
      note: call && oneLine(labels.get(call.thread) ?? `Turn ${call.turn.number}`, 40),
      detail: wentWrong(failure) ? message : undefined,
      also: followUp.url === undefined ? undefined : { text, href: local(followUp.url) },
    };
  });
}

function fileNote({ edits, writes, reads, ranges, ...changes }: FileSummary): string {
  const shown = ranges.slice(0, SHOWN_RANGES).map((range) => range.join('–'));
  const lines = (ranges.length > SHOWN_RANGES ? [...shown, '…'] : shown).join(', ');
  return [
    writes > 0 && 'written',
    edits > 0 && plural(edits, 'edit'),
    edits + writes > 0 && formatChanges(changes),
    reads > 0 && `read ${lines}`.trim(),
  ]
    .filter(Boolean)
    .join(' · ');
}

function fileGroup({ edits, writes, reads }: FileSummary): string {
  if (edits + writes > 0) return 'Changed';
  return reads > 0 ? 'Read' : 'Searched';
}

function fileRows(
  { files }: SessionInsights,
  { project }: SessionSummary,
  respellings: Respellings,
  local: (url: string) => string,
): GroupedRow[] {
  const rows = summariseFiles(files, project).map((file) => {
    const change = file.events.find(isChange);
    const read = file.events.find(({ action }) => action === 'read');
    const history = fileUrl(project.slug, respellings.get(file.path) ?? file.path);
    const mostTelling = change ?? read ?? file.events[0];
    return {
      group: fileGroup(file),
      href: local(mostTelling?.url ?? ''),
      text: oneLine(file.path, 300),
      isPath: true,
      note: fileNote(file),
      also: change && { text: 'History', href: `../../${history}` },
    };
  });
  return rows.sort((a, b) => compareText(a.group, b.group) || compareText(a.text, b.text));
}

function tabPages(name: string, all: readonly GroupedRow[]): Tab['pages'] {
  return chunks(all, ROWS_PER_PAGE).map((onPage, index) => {
    const suffix = index > 0 ? `-${index + 1}` : '';
    const byGroup = groupBy(onPage, ({ group }) => group);
    return {
      file: `${name.toLowerCase()}${suffix}.html`,
      groups: [...byGroup].map(([title, rows]) => ({ title, rows })),
    };
  });
}

/** The lists beside the conversation. They link into it, and repeat none of it. */
export function sessionTabs(
  opened: OpenSession,
  summary: SessionSummary,
  insights: SessionInsights,
  respellings: Respellings,
): Tab[] {
  const local = (url: string): string => url.slice(sessionFolder(summary.id).length);
  const labels = subagentLabels(opened.session);
  const lists = {
    Code: codeRows(opened, labels),
    Tools: toolRows(opened, labels),
    Errors: errorRows(opened, insights, labels, local),
    Files: fileRows(insights, summary, respellings, local),
  };
  return Object.entries(lists).map(([name, rows]) => ({
    name,
    count: name === 'Errors' ? summary.result.failures : rows.length,
    pages: tabPages(name, rows),
  }));
}
