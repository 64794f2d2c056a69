import { formatChanges } from '../../base/format.ts';
import { oneLine } from '../../base/text.ts';
import { loadHistory, versionName, worktreeOfSession } from '../../catalog/queries/file-history.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { hunksOf, whatIsMissing } from '../../catalog/queries/tracked-files.ts';
import { shortId } from '../../model/ids.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { findFile } from '../common/find-file.ts';
import { reading } from '../common/sessions.ts';
import { drawDiff } from '../terminal/diff.ts';

const PROMPT_LENGTH = 300;

export function logFile(context: Context, name: string, filter: Filter): Promise<void> {
  const { out, log } = context;
  const clock = chosenClock(context);
  return reading(context, async (catalog) => {
    const file = findFile(context, catalog, name, filter);
    const changes = file.changes.map((event) => {
      const { sessionId, timestamp, action, added = 0, removed = 0, url } = event;
      const change = catalog.change(event);
      const agent = catalog.agentOf(sessionId).id;
      return {
        sessionId,
        agent,
        worktree: worktreeOfSession(catalog, sessionId),
        timestamp,
        action,
        added,
        removed,
        url,
        turn: change?.turn,
        prompt: change?.prompt ?? '',
        latestPrompt: change?.latestPrompt,
        remark: change?.remark ?? '',
        rewound: change?.isRewound ?? false,
        hunks: hunksOf(change?.part),
      };
    });
    const history = await loadHistory(catalog, file);
    const versions = history.versions
      .toSorted((a, b) => a.number - b.number)
      .map(({ number, timestamp, sessionId, source, url }) => ({
        number,
        timestamp,
        sessionId,
        source,
        url,
      }));

    const drawChange = (change: (typeof changes)[number]): string[] => {
      const id = out.paint(shortId(change.sessionId), 'yellow');
      const action = change.rewound ? `rewound ${change.action}` : change.action;
      const heading = `${id} ${clock(change.timestamp)} ${action} ${formatChanges(change)}`;
      const notes = { Then: change.latestPrompt, Remark: change.remark, In: change.worktree };
      const words = Object.entries(notes).flatMap(([label, text]) =>
        text ? out.paint(`${label}: ${oneLine(text, PROMPT_LENGTH)}`) : [],
      );
      const badge = catalog.badgeOf(change.sessionId);
      const prompt = out.paint(oneLine(change.prompt, PROMPT_LENGTH), 'bold');
      return [
        badge ? `${heading}, by ${badge}` : heading,
        prompt,
        ...words,
        ...drawDiff(change.hunks, out.paint),
        '',
      ];
    };
    log.say('info', `This history may be partial. ${whatIsMissing(catalog)}`);
    return out.data({ path: file.path, project: file.project.name, changes, versions }, () => [
      ...changes.flatMap(drawChange),
      ...history.versions.map((version) => `${versionName(version)}  ${clock(version.timestamp)}`),
    ]);
  });
}
