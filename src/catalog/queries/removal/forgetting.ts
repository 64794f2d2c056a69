import type { ForgetRequest } from '../../../archive/removal.ts';
import { promptKey } from '../../../archive/store/removed-prompts.ts';
import { ensure, unique } from '../../../base/collections.ts';
import { wholeFirstLine } from '../../../base/text.ts';
import type { InputFile } from '../../../model/input.ts';
import { threadItems } from '../../../model/session.ts';
import { wordsOf } from '../../../session/display/items.ts';
import type { Catalog } from '../../catalog.ts';
import {
  distinctPrompts,
  typedDuring,
  type TypedPrompt,
  typedPrompts,
} from '../history-prompts.ts';
import { filesOfProject, linkedOnlyBy } from './shared-files.ts';
import { partedTitles, titlesToKeep } from './titles.ts';

/** What the user chose to forget. */
export interface Chosen {
  /** These may include files that hold no conversation, which no list shows. */
  sessionIds: string[];
  /** Prompts whose sessions were never captured. */
  lostPrompts: TypedPrompt[];
  /** The slugs of the projects whose configuration and memory go too. */
  projects: string[];
}

/** Something of a forgotten session that a kept transcript also holds. */
export interface Remnant {
  sessionId: string;
  what: 'title' | 'messages';
  heldBy: string;
}

export interface ForgetPlan {
  request: ForgetRequest;
  /** How many lines of the prompt history are the sessions' own. */
  ownPrompts: number;
  files: InputFile[];
  remnants: Remnant[];
}

/** Gives the test for whether a prompt of the history belongs to a removed session. */
function ownPromptTest(catalog: Catalog, ids: ReadonlySet<string>): (one: TypedPrompt) => boolean {
  const removed = catalog.sessions.filter(({ id }) => ids.has(id));
  const isDuringRemoved = typedDuring(removed);
  const isDuringKept = typedDuring(catalog.sessions.filter(({ id }) => !ids.has(id)));
  const sources = new Set(sourcesOf(catalog, [...ids]));

  const said = new Map<string, Set<string>>();
  const saidIn = (slug: string): Set<string> => {
    const own = removed.filter(({ project }) => project.slug === slug);
    const wordsIn = ({ id }: { id: string }): string[] => {
      const items = catalog.session(id).threads.flatMap(threadItems);
      const typed = items.filter(({ kind }) => kind === 'prompt' || kind === 'command');
      return typed.map((item) => wholeFirstLine(wordsOf(item)));
    };
    return new Set(own.flatMap(wordsIn));
  };

  return (prompt) => {
    const { raw, redacted, history, project } = prompt;
    if (raw.sessionId) return ids.has(raw.sessionId);
    const isInSource = history.sources?.some((source) => sources.has(source));
    if (!isInSource || !isDuringRemoved(prompt)) return false;
    // When two sessions were open at once, only its words tell whose it was.
    if (!isDuringKept(prompt)) return true;
    return ensure(said, project.slug, () => saidIn(project.slug)).has(
      wholeFirstLine(redacted.text),
    );
  };
}

export function sourcesOf(catalog: Catalog, sessionIds: readonly string[]): string[] {
  const files = sessionIds.flatMap((id) => catalog.inputOf(id)?.files ?? []);
  return unique(files.flatMap(({ sources = [] }) => sources));
}

/** A fork and its origin begin with the same messages. */
function sharedMessages(catalog: Catalog, ids: ReadonlySet<string>): Remnant[] {
  return catalog.sessions
    .filter(({ id }) => ids.has(id))
    .flatMap(({ id, forks, forkOf }) => {
      const relatives = forkOf ? [forkOf, ...forks] : forks;
      const kept = relatives.filter((other) => !ids.has(other));
      return kept.map((heldBy): Remnant => ({ sessionId: id, what: 'messages', heldBy }));
    });
}

/**
 * Works out all that goes with what was chosen. A session is forgotten in every source, and a kept
 * one may be in any, so `catalog` must hold the whole archive.
 */
export async function planForgetting(catalog: Catalog, chosen: Chosen): Promise<ForgetPlan> {
  const { sessionIds, lostPrompts, projects } = chosen;
  const ids = new Set(sessionIds);

  // Prompts of the history. One that names its session needs no key of its own.
  const prompts = await typedPrompts(catalog);
  const ownPrompts = prompts.filter(ownPromptTest(catalog, ids));
  const keyed = [...lostPrompts, ...ownPrompts.filter(({ raw }) => !raw.sessionId)];
  const keys = new Set(keyed.map(({ raw }) => promptKey(raw)));

  // Files that name no session.
  const isRemoved = ({ raw }: TypedPrompt): boolean =>
    ids.has(raw.sessionId ?? '') || keys.has(promptKey(raw));
  const linking = prompts.filter(({ raw }) => raw.linkedFiles?.length);
  const removed = { sessionIds, prompts: linking.filter(isRemoved) };
  const kept = {
    sessionIds: catalog.input.sessions.map(({ id }) => id).filter((id) => !ids.has(id)),
    prompts: linking.filter((prompt) => !isRemoved(prompt)),
  };
  const projectFiles = projects.flatMap((slug) => filesOfProject(catalog, slug, removed, kept));
  const files = unique([...linkedOnlyBy(catalog, removed, kept), ...projectFiles]);

  // Titles that stand in other transcripts.
  const parted = partedTitles(catalog, ids);
  const needed = parted.filter(({ holderId }) => ids.has(holderId));
  const leftBehind = parted
    .filter(({ sessionId }) => ids.has(sessionId))
    .map(({ sessionId, holderId }): Remnant => ({ sessionId, what: 'title', heldBy: holderId }));

  const historySources = lostPrompts.flatMap(({ history }) => history.sources ?? []);
  return {
    request: {
      sessionIds,
      paths: files.map(({ path }) => path),
      promptKeys: [...keys],
      keptTitles: await titlesToKeep(catalog, needed),
      sources: unique([...sourcesOf(catalog, sessionIds), ...historySources]),
    },
    ownPrompts: distinctPrompts(ownPrompts).length,
    files,
    remnants: [...leftBehind, ...sharedMessages(catalog, ids)],
  };
}
