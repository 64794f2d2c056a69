import { compareText, groupBy } from '../base/collections.ts';
import { type Pricer, totalSpend } from '../insights/cost.ts';
import { type UsageRow, usageRows } from '../insights/usage-rows.ts';
import type { SessionId } from '../model/ids.ts';
import type { Project, SessionSummary } from '../model/summary.ts';
import { creditResponses, sharingResponses } from './credit.ts';
import { nameProjects, projectOf } from './projects.ts';
import type { Columns } from './store/columns.ts';
import type { Store } from './store/store.ts';

export interface Linked {
  /** Newest first. */
  sessions: SessionSummary[];
  projects: Project[];
  /** Counts each response once. Rows may be added up, as `byQuarterHour` does. */
  usage: UsageRow[];
  /** The same for one session, with a row for each response. */
  responsesOf: (id: string) => UsageRow[];
  /** By session, listed or not, the slug of its project. */
  slugs: Map<string, string>;
}

export interface Member {
  id: SessionId;
  fingerprint: string;
  archivedOnly: boolean;
}

type Head = Columns['head'] & { project: Project };

/**
 * A transcript may hold a title for an entry of another session in its project. That session takes
 * the title of the last such entry, unless it was given one of its own.
 */
function entryTitles(heads: readonly Head[], store: Store): Map<string, string> {
  const titles = new Map<string, string>();
  for (const siblings of groupBy(heads, ({ project }) => project.slug).values()) {
    const offered = siblings.flatMap((head) => head.entryTitles);
    if (offered.length === 0) continue;
    const byEntry = new Map(offered.map(({ entryId, title }) => [entryId, title]));
    for (const { id } of siblings.filter((head) => head.listed && !head.givenTitle)) {
      const entryIds = store.column(id, 'entryIds');
      const title = entryIds.map((entryId) => byEntry.get(entryId)).findLast(Boolean);
      if (title) titles.set(id, title);
    }
  }
  return titles;
}

/** A file that holds only titles has no folder of its own, so it takes that of the files beside it. */
function withProjects(
  members: readonly Member[],
  folders: ReadonlyMap<string, string>,
  store: Store,
  joins: Record<string, string>,
): Head[] {
  const heads = members.map(({ id }) => id).map(store.wholeColumn('head'));
  const cwds = new Map(
    heads.flatMap(({ id, cwd }) => (cwd ? [[folders.get(id), cwd] as const] : [])),
  );
  return heads.map((head) => ({
    ...head,
    project: projectOf(
      head.cwd ?? (head.listed ? undefined : cwds.get(folders.get(head.id))),
      joins,
    ),
  }));
}

export interface LinkOptions {
  store: Store;
  priceOf: Pricer;
  joins: Record<string, string>;
  /** By session, the folder that its transcript lies in. */
  folders: ReadonlyMap<string, string>;
}

/** Works out everything about sessions that depends on other sessions. */
export function linkSessions(
  members: readonly Member[],
  { store, priceOf, joins, folders }: LinkOptions,
): Linked {
  const heads = withProjects(members, folders, store, joins);
  const listed = new Map<string, Head>(
    heads.filter((head) => head.listed).map((head) => [head.id, head]),
  );
  const projects = nameProjects([...listed.values()].map(({ project }) => project));
  const titles = entryTitles(heads, store);
  const sharing = sharingResponses(
    members.map(({ id }) => id),
    store.wholeColumn('responseIds'),
  );
  const { owned, origins } = creditResponses(
    heads
      .filter(({ id }) => sharing.has(id))
      .map((head) => ({ ...head, responses: store.column(head.id, 'responses') })),
  );
  const responsesOf = (id: string): UsageRow[] =>
    usageRows(id, owned.get(id) ?? store.column(id, 'responses'), priceOf);
  const usageOf = store.wholeColumn('usage');
  const usage = new Map(heads.map(({ id }) => [id, owned.has(id) ? responsesOf(id) : usageOf(id)]));
  const originOf = ({ id, forkedFrom }: Head): SessionId | undefined =>
    [forkedFrom, origins.get(id)]
      .map((other) => listed.get(other ?? '')?.id)
      .find((other) => other && other !== id);
  const forks = groupBy(listed.values(), originOf);

  const sessions = members.flatMap((member): SessionSummary | [] => {
    const head = listed.get(member.id);
    if (!head) return [];
    const {
      listed: _listed,
      entryTitles: _titles,
      forkedFrom: _origin,
      givenTitle,
      openingTitle,
      ...own
    } = head;
    return {
      ...own,
      ...member,
      ...totalSpend(usage.get(head.id) ?? []),
      title: givenTitle ?? titles.get(head.id) ?? openingTitle,
      project: projects.get(head.project.slug) ?? head.project,
      forkOf: originOf(head),
      forks: forks.get(head.id)?.map(({ id }) => id) ?? [],
      continuedIn: listed.get(head.continuedIn ?? '')?.id,
    };
  });
  sessions.sort((a, b) => compareText(b.ended, a.ended) || compareText(a.id, b.id));
  return {
    sessions,
    projects: [...new Map(sessions.map(({ project }) => [project.slug, project])).values()],
    usage: [...usage.values()].flat(),
    responsesOf,
    slugs: new Map(heads.map(({ id, project }) => [id, project.slug])),
  };
}
