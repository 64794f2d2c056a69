import type { Exported } from './exporter.ts';
import type { Session } from './json-shapes/public-types.ts';
import { sessionJson } from './json-shapes/session.ts';

/** What is left of a session without its metadata. */
type Bare = Pick<Session, 'id' | 'title' | 'subagents' | 'entries'>;

/** A session as the structured formats have it. */
export function documentOf({ summary, opened }: Exported, metadata: boolean): Session | Bare {
  const session = sessionJson(summary, opened);
  if (metadata) return session;
  const { id, title, subagents, entries } = session;
  return {
    id,
    title,
    subagents,
    entries: entries.map(({ timestamp: _time, model: _model, ...entry }) => entry),
  };
}
