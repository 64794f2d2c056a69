import { sessionFacts } from '../../export/facts.ts';
import { codeContextJson } from '../../export/json-shapes/code-context.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import { filesOf } from '../../model/input.ts';
import { resumeCommand } from '../../session/resume.ts';
import type { Context } from '../common/context.ts';
import { readingNamed } from '../common/sessions.ts';
import { drawFacts } from '../terminal/table.ts';

export function info(context: Context, name: string): Promise<void> {
  const { out } = context;
  return readingNamed(context, [name], async (catalog, sessions) => {
    for (const summary of sessions) {
      const { tools, subagents, files, commits, pullRequests, hooks } = catalog.insights(
        summary.id,
      );
      const input = catalog.inputOf(summary.id);
      const transcripts = (input ? filesOf(input, 'transcript') : []).map(({ path }) => path);
      const [codeContext, resume] = [codeContextJson(files), resumeCommand(summary)];
      const value = {
        ...conversationJson(summary),
        ...{ transcripts, resume, tools, subagents, hooks, codeContext },
        commits: commits.map(({ hash, subject }) => ({ hash, subject })),
        pullRequests: pullRequests.map(({ name: title, forgeUrl }) => ({ title, url: forgeUrl })),
      };
      const lists = {
        Tools: tools
          .toSorted((a, b) => b.calls - a.calls)
          .map(({ tool, calls }) => `${tool} ${calls}`),
        Subagents: subagents.map(({ title }) => title),
        Changed: codeContext.filesChanged,
        Commits: commits.map(({ hash }) => hash),
        [summary.archivedOnly ? 'Was in' : 'File']: transcripts,
        Resume: resume ? [resume] : [],
      };
      const more = Object.entries(lists).flatMap(([label, items]) =>
        items.length > 0 ? [[label, items.join(', ')] as const] : [],
      );
      await out.data(value, () => [
        out.paint(summary.title, 'bold'),
        ...drawFacts([...sessionFacts(summary), ...more], out.paint),
      ]);
    }
  });
}
