import { agentWithId } from '../agents/choose.ts';
import { compareText, groupBy } from '../base/collections.ts';
import { type Tariff, totalSpend } from '../insights/cost.ts';
import { meteredRows, pricedRows, type UsageRow } from '../insights/usage-rows.ts';
import type { SessionId } from '../model/ids.ts';
import type { Project, SessionSummary } from '../model/summary.ts';
import { creditResponses, type Credits, sharingResponses } from './credit.ts';
import { type CatalogMarks, marksInForce } from './marks.ts';
import { decidingFolder, distinctProjects, nameProjects, projectFinderFor } from './projects.ts';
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
  /** By fork, the ids of the responses that it holds but that count for another session. */
  copied: Map<string, string[]>;
  /** By session, the ids of its tags. A session with none is left out. */
  tagIds: Record<string, string[]>;
}

/** One session of a catalog, and the state of its files. */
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
    // Most projects have none, and then the ids of their entries need not be loaded.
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

export interface LinkOptions {
  store: Store;
  tariff: Tariff;
  marks: CatalogMarks;
  joins: Record<string, string>;
  /** By session, the folder that its transcript lies in. */
  folders: ReadonlyMap<string, string>;
}

/** A file that holds only titles has no `cwd`, so it takes that of the transcripts beside it. */
function loadHeads(members: readonly Member[], { store, joins, folders }: LinkOptions): Head[] {
  const headOf = store.wholeColumn('head');
  const heads = members.map(({ id }) => headOf(id));
  const cwdByFolder = new Map<string | undefined, string>();
  for (const head of heads) {
    const cwd = decidingFolder(head, joins);
    if (cwd) cwdByFolder.set(folders.get(head.id), cwd);
  }
  const oldestFirst = heads.toSorted((a, b) => compareText(a.started, b.started));
  const cwds = oldestFirst.flatMap((head) => decidingFolder(head, joins) ?? []);
  const projectOf = projectFinderFor(joins, cwds);
  return heads.map((head) => {
    const { id: slug, projectName: name } = agentWithId(head.agent.id);
    if (name !== undefined) return { ...head, project: { slug, name, path: '' } };
    const borrowedCwd = head.listed ? undefined : cwdByFolder.get(folders.get(head.id));
    return { ...head, project: projectOf(decidingFolder(head, joins) ?? borrowedCwd) };
  });
}

/** Loads the responses of only those sessions that share some with another. */
function creditShared(heads: readonly Head[], store: Store): Credits {
  const ids = heads.map(({ id }) => id);
  const sharing = sharingResponses(ids, store.wholeColumn('responseIds'));
  const holders = heads
    .filter(({ id }) => sharing.has(id))
    .map((head) => ({ ...head, responses: store.column(head.id, 'responses') }));
  return creditResponses(holders);
}

/** Works out everything about sessions that depends on other sessions. */
export function linkSessions(members: readonly Member[], options: LinkOptions): Linked {
  const { store, tariff } = options;
  const heads = loadHeads(members, options);
  const listedHeads = heads.filter((head) => head.listed);
  const listed = new Map<string, Head>(listedHeads.map((head) => [head.id, head]));
  const projects = nameProjects(listedHeads.map(({ project }) => project));
  const titles = entryTitles(heads, store);

  // Count each response once. The stored usage is right for a session that shares none.
  const { owned, origins, copied } = creditShared(heads, store);
  const responsesOf = (id: string): UsageRow[] => {
    const responses = owned.get(id) ?? store.column(id, 'responses');
    return pricedRows(meteredRows(id, responses), tariff);
  };
  const storedUsageOf = store.wholeColumn('usage');
  const usage = new Map<string, UsageRow[]>();
  for (const { id } of heads) {
    usage.set(id, owned.has(id) ? responsesOf(id) : pricedRows(storedUsageOf(id), tariff));
  }

  // A fork may name its origin. Otherwise the responses that it copied show it.
  const listedId = (id: string | undefined): SessionId | undefined => listed.get(id ?? '')?.id;
  const originOf = ({ id, forkedFrom }: Head): SessionId | undefined => {
    const candidates = [listedId(forkedFrom), listedId(origins.get(id))];
    return candidates.find((other) => other !== undefined && other !== id);
  };
  const forks = groupBy(listedHeads, originOf);

  const tagIds: Linked['tagIds'] = {};
  const summaryOf = (head: Head, member: Member): SessionSummary => {
    const {
      listed: _listed,
      entryTitles: _titles,
      forkedFrom: _origin,
      givenTitle,
      openingTitle,
      agentTags,
      ...own
    } = head;
    const marked = marksInForce(options.marks, head.id, agentTags);
    if (marked.tagIds.length > 0) tagIds[head.id] = marked.tagIds;
    return {
      ...own,
      ...member,
      ...totalSpend(usage.get(head.id) ?? []),
      title: marked.title ?? givenTitle ?? titles.get(head.id) ?? openingTitle,
      starred: marked.starred,
      tags: marked.tags,
      project: projects.get(head.project.slug) ?? head.project,
      forkOf: originOf(head),
      forks: forks.get(head.id)?.map(({ id }) => id) ?? [],
      continuedIn: listedId(head.continuedIn),
    };
  };
  const sessions = members.flatMap((member) => {
    const head = listed.get(member.id);
    return head ? summaryOf(head, member) : [];
  });
  sessions.sort((a, b) => compareText(b.ended, a.ended) || compareText(a.id, b.id));

  return {
    sessions,
    projects: distinctProjects(sessions.map(({ project }) => project)),
    usage: [...usage.values()].flat(),
    responsesOf,
    copied,
    tagIds,
    slugs: new Map(heads.map(({ id, project }) => [id, project.slug])),
  };
}
