import { posix } from 'node:path';
import { termsFor } from '../agents/terms.ts';
import { compareText } from '../base/collections.ts';
import { shortHash } from '../base/hash.ts';
import { Threads } from '../base/threads.ts';
import { createPricer, createTariff, type Pricer } from '../insights/cost.ts';
import type { AgentProfile, AgentTerms } from '../model/agent.ts';
import { filesOf } from '../model/input.ts';
import type { Project, SessionSummary } from '../model/summary.ts';
import { addTallies, NO_RECORDS } from '../model/tally.ts';
import type { Policy } from '../redact/policy.ts';
import { redactValue } from '../redact/walk.ts';
import {
  type EarlierProjects,
  earlierProjects,
  type FormerProject,
  formerProjects,
} from './former-projects.ts';
import { type Linked, linkSessions, type Member } from './link.ts';
import { type CatalogMarks, tagId } from './marks.ts';
import { projectFinder } from './projects.ts';
import { type LoaderParts, SessionLoader } from './session-loader.ts';
import type { SessionReport } from './store/columns.ts';
import { Store } from './store/store.ts';

export interface CatalogParts extends LoaderParts {
  policy: Policy;
  members: Member[];
  marks: CatalogMarks;
  /** How many sessions had to be parsed. */
  parsed: number;
  threads: Threads;
}

/** From this, another thread opens the same catalog. */
export type CatalogCopy = Pick<
  CatalogParts,
  'input' | 'settings' | 'policy' | 'members' | 'marks'
> & {
  path: string;
};

/** Every output gets its conversations from here, already redacted as the policy says. */
export class Catalog extends SessionLoader {
  /** Newest first. */
  readonly sessions: SessionSummary[];
  readonly projects: Project[];
  /** What some of the sessions were listed under before, such as their worktrees. */
  readonly formerProjects: FormerProject[];
  /** Those that have sessions here, in order of name. */
  readonly agents: AgentProfile[];
  /** Changes whenever anything about any session does. */
  readonly fingerprint: string;
  /** The agent's own words, for sentences about all sessions. */
  readonly terms: AgentTerms;
  readonly priceOf: Pricer;
  readonly policy: Policy;
  readonly marks: CatalogMarks;
  readonly parsed: number;
  readonly threads: Threads;
  readonly #members: Member[];
  readonly #byId: Map<string, SessionSummary>;
  readonly #earlier: Record<string, EarlierProjects>;
  readonly #tagIds: Map<string, string[]>;
  #linked: Linked | undefined;

  constructor(parts: CatalogParts) {
    super(parts);
    const { settings, policy, members, marks, parsed, threads } = parts;
    this.policy = policy;
    this.marks = marks;
    this.parsed = parsed;
    this.threads = threads;
    this.#members = members;
    this.priceOf = createPricer(settings.prices);
    const marked = [...(marks.bySession ?? [])];
    const state = [members, marked, settings.join_projects, settings.prices];
    this.fingerprint = shortHash(JSON.stringify(state));
    const { sessions, projects, tagIds } = this.memo('sessions', () => ({
      sessions: this.links().sessions,
      projects: this.links().projects,
      tagIds: this.links().tagIds,
    }));
    this.sessions = sessions;
    this.projects = projects;
    this.#earlier = this.memo('earlier', () => earlierProjects(sessions, this.#joins()));
    this.formerProjects = formerProjects(sessions, this.#earlier);
    this.#tagIds = new Map(Object.entries(tagIds));
    const agents = new Map(sessions.map(({ agent }) => [agent.id, agent]));
    this.agents = [...agents.values()].sort((a, b) => compareText(a.name, b.name));
    this.terms = termsFor([...agents.keys()]);
    this.#byId = new Map(sessions.map((summary) => [summary.id, summary]));
  }

  static fromCopy({ path, ...parts }: CatalogCopy): Catalog {
    return new Catalog({ ...parts, store: new Store(path), parsed: 0, threads: new Threads() });
  }

  copy(): CatalogCopy {
    const { settings, policy, marks, store } = this;
    const input = { ...this.input, removedPromptTest: undefined, histories: [] };
    return { input, settings, policy, marks, members: this.#members, path: store.path };
  }

  /** What depends on all sessions together, such as who paid for a response that several hold. */
  links(): Linked {
    this.#linked ??= this.#link();
    return this.#linked;
  }

  /** Finds the project of a folder that is not a session's own. Redact the folder first. */
  projectFinder(): (cwd: string | undefined) => Project {
    const unlearnedOf = this.unlearnedFinder();
    const current = new Map(this.projects.map((project) => [project.slug, project]));
    const moves = new Map<string, Project>();
    for (const { id, project } of this.sessions.toReversed()) {
      const slug = this.earlierProjectsOf(id)?.unlearned.slug;
      if (slug !== undefined && !current.has(slug)) moves.set(slug, project);
    }
    return (cwd) => {
      const project = unlearnedOf(cwd);
      return moves.get(project.slug) ?? project;
    };
  }

  /** The same by the folder's path alone, so that a linked worktree is a project of its own. */
  unlearnedFinder(): (cwd: string | undefined) => Project {
    const folders = [...this.projects, ...this.formerProjects].map(({ path }) => path);
    return projectFinder(this.#joins(), folders);
  }

  /** Undefined for a session whose project has always been the same. */
  earlierProjectsOf(id: string): EarlierProjects | undefined {
    return this.#earlier[id];
  }

  /** Redacted as the sessions' folders are, or the two would not match in public. */
  #joins(): Record<string, string> {
    const pairs = Object.entries(this.settings.join_projects);
    return Object.fromEntries(redactValue(pairs, this.policy));
  }

  #link(): Linked {
    const folders = new Map<string, string>();
    for (const session of this.input.sessions) {
      const [transcript] = filesOf(session, 'transcript');
      folders.set(session.id, posix.dirname(transcript?.relativePath ?? ''));
    }
    const { store, marks } = this;
    const tariff = createTariff(this.settings.prices);
    const joins = this.#joins();
    return linkSessions(this.#members, { store, tariff, marks, joins, folders });
  }

  /** A value that is kept in the cache until a session, or one of `others`, changes. */
  memo<Value>(name: string, compute: () => Value, ...others: unknown[]): Value {
    return this.store.memo(name, this.#memoFingerprint(others), compute);
  }

  async memoAsync<Value>(
    name: string,
    compute: () => Promise<Value>,
    ...others: unknown[]
  ): Promise<Value> {
    const fingerprint = this.#memoFingerprint(others);
    const held = this.store.recall(name, fingerprint);
    if (held !== undefined) return held as Value;
    const value = await compute();
    this.store.remember(name, fingerprint, value);
    return value;
  }

  #memoFingerprint(others: unknown[]): string {
    return shortHash(this.fingerprint, JSON.stringify(others));
  }

  summary(id: string): SessionSummary | undefined {
    return this.#byId.get(id);
  }

  /** The responses that a fork holds, but that count for the session in which they were made. */
  copiedResponseIds(id: string): string[] {
    return this.summary(id)?.forkOf === undefined ? [] : (this.links().copied.get(id) ?? []);
  }

  /** The agent of a session, listed or not. */
  agentOf(id: string): AgentProfile {
    return (this.summary(id) ?? this.store.column(id, 'head')).agent;
  }

  /** An agent's name where sessions must be told apart by it, which is when there are several. */
  badgeOf(id: string | undefined): string | undefined {
    return this.agents.length > 1 ? this.summary(id ?? '')?.agent.name : undefined;
  }

  /** Whether a session has a tag, as that was written before redaction. */
  hasTag(id: string, tag: string): boolean {
    return this.#tagIds.get(id)?.includes(tagId(tag)) === true;
  }

  /** Whether its agent recorded a tag, even if the user has taken it off. */
  hasAgentTag(id: string, tag: string): boolean {
    return this.store.column(id, 'head').agentTags.some((own) => own.id === tagId(tag));
  }

  /** What became of the records of all sessions, listed or not. */
  report(): Omit<SessionReport, 'removals'> {
    return this.memo('report', () => {
      const reportOf = this.store.wholeColumn('report');
      const reports = this.#members.map(({ id }) => reportOf(id));
      return {
        tally: reports.map(({ tally }) => tally).reduce(addTallies, NO_RECORDS),
        oddRecords: reports.flatMap(({ oddRecords }) => oddRecords),
        notices: reports.flatMap(({ notices }) => notices),
      };
    });
  }

  override release(): void {
    super.release();
    this.#linked = undefined;
  }

  close(): void {
    this.store.close();
  }
}
