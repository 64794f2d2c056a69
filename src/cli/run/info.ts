import { isActive } from '../../catalog/queries/active.ts';
import { sessionFacts } from '../../export/facts.ts';
import { codeContextJson } from '../../export/json-shapes/code-context.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import { filesOf } from '../../model/input.ts';
import { restoreCommand, resumeCommand } from '../../session/resume.ts';
import { commitSubject } from '../../model/commit.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { readingOne } from '../common/named-sessions.ts';
import { inputFlags } from '../common/next-commands.ts';
import { ACTIVE_MARK } from '../common/session-table.ts';
import { drawFacts } from '../terminal/table.ts';

/** With `--relative-times`, the start and the end are followed by their ages. */
function datedFacts(context: Context, summary: SessionSummary): [string, string][] {
  const facts = sessionFacts(summary);
  if (!context.settings.relative_times) return facts;
  const ageOf = chosenClock(context);
  return facts.map(([label, value]) => {
    const isTime = value === summary.started || value === summary.ended;
    return [label, isTime ? `${value} (${ageOf(value)})` : value];
  });
}

export function info(context: Context, name: string): Promise<void> {
  const { out } = context;
  return readingOne(context, name, (catalog, summary) => {
    const { tools, subagents, files, commits, pullRequests, hooks } = catalog.insights(summary.id);
    const input = catalog.inputOf(summary.id);
    const transcripts = input ? filesOf(input, 'transcript').map(({ path }) => path) : [];
    const codeContext = codeContextJson(files);
    const restore = restoreCommand(summary, inputFlags(context));
    const resume = resumeCommand(summary);
    const active = isActive(catalog, summary, context.now());
    const json = {
      ...conversationJson(summary),
      active,
      transcripts,
      restore,
      resume,
      tools,
      subagents,
      hooks,
      codeContext,
      commits: commits.map(({ hash, subject }) => ({ hash, subject })),
      pullRequests: pullRequests.map(({ name: title, forgeUrl }) => ({ title, url: forgeUrl })),
    };

    const mostUsedFirst = tools.toSorted((a, b) => b.calls - a.calls);
    const lists = {
      Tools: mostUsedFirst.map(({ tool, calls }) => `${tool} ${calls}`),
      Subagents: subagents.map(({ title }) => title),
      Changed: codeContext.filesChanged,
      Commits: commits.map((commit) => commit.hash || commitSubject(commit)),
      [summary.archivedOnly ? 'Was in' : 'File']: transcripts,
      Restore: restore ? [restore] : [],
      Resume: resume ? [resume] : [],
    };
    const facts = datedFacts(context, summary);
    if (active) facts.unshift(['Status', ACTIVE_MARK]);
    for (const [label, values] of Object.entries(lists)) {
      if (values.length > 0) facts.push([label, values.join(', ')]);
    }
    return out.data(json, () => [out.paint(summary.title, 'bold'), ...drawFacts(facts, out.paint)]);
  });
}
