import { shortHash } from '../base/hash.ts';
import { oneLine } from '../base/text.ts';
import { readMarkFiles } from '../marks/files.ts';
import type { Input, Notice } from '../model/input.ts';
import { distinctTags, type Tag, tagKey } from '../model/tags.ts';
import { redactValue } from '../redact/walk.ts';
import type { CatalogOptions } from './options.ts';

/** One session's marks, redacted. */
interface SessionMarks {
  starred: boolean;
  title: string;
  tags: Tag[];
  removedTagIds: string[];
}

export interface CatalogMarks {
  /** Undefined for what is public, unless marks were asked for. The agent's tags then go too. */
  bySession: Map<string, SessionMarks> | undefined;
  faults: Notice[];
}

export function tagId(written: string): string {
  return shortHash(tagKey(written));
}

/** Pairs some tags as they were written with the same tags after redaction. */
export function tagsOf(written: readonly string[], redacted: readonly string[]): Tag[] {
  return written.map((tag, position) => ({ id: tagId(tag), name: redacted[position] ?? '' }));
}

/** Reads the marks of some sessions. They are no part of the cache's rows, so nothing is parsed. */
export async function loadMarks(
  input: Input,
  { settings, policy }: CatalogOptions,
): Promise<CatalogMarks> {
  if (policy.sharing?.marks === false) return { bySession: undefined, faults: [] };
  const bySession = new Map<string, SessionMarks>();
  if (input.sample) return { bySession, faults: [] };
  const { files, faults } = await readMarkFiles(settings.notes_dir);
  if (files.size + faults.length === 0) return { bySession, faults };

  for (const { id } of input.sessions) {
    const marks = files.get(id)?.marks;
    if (!marks) continue;
    const redacted = redactValue({ title: marks.title, tags: marks.tags }, policy);
    bySession.set(id, {
      starred: marks.starred,
      title: oneLine(redacted.title),
      tags: tagsOf(marks.tags, redacted.tags),
      removedTagIds: marks.removed_tags.map(tagId),
    });
  }
  const redactedFaults = faults.map(({ path, message }) => ({
    path,
    message: redactValue(message, policy),
  }));
  return { bySession, faults: redactedFaults };
}

/** A session's marks together with the tags that its agent recorded. */
export function marksInForce(
  { bySession }: CatalogMarks,
  id: string,
  agentTags: readonly Tag[],
): { starred: boolean; title?: string; tags: string[]; tagIds: string[] } {
  if (!bySession) return { starred: false, tags: [], tagIds: [] };
  const own = bySession.get(id);
  const keptAgentTags = agentTags.filter((tag) => !own?.removedTagIds.includes(tag.id));
  const tags = [...(own?.tags ?? []), ...keptAgentTags];
  return {
    starred: own?.starred ?? false,
    title: own?.title || undefined,
    tags: distinctTags(tags.map(({ name }) => name)),
    tagIds: tags.map((tag) => tag.id),
  };
}
