import { compareText, groupBy } from '../base/collections.ts';
import type { ApiResponse } from '../model/usage.ts';

/** A session, with the responses that its transcript holds. */
interface Holder {
  id: string;
  listed: boolean;
  ended?: string;
  responses: readonly ApiResponse[];
}

interface Copy {
  holder: Holder;
  response: ApiResponse;
}

export interface Credits {
  /** By session, the responses that count as its own. */
  owned: Map<string, ApiResponse[]>;
  /** By session, the one from which it copied its history. */
  origins: Map<string, string>;
  /** By such a session, the ids of the responses that it copied. */
  copied: Map<string, string[]>;
}

/** The sessions that hold a response which another holds too. All others own what they hold. */
export function sharingResponses(
  ids: readonly string[],
  responseIdsOf: (id: string) => string[],
): Set<string> {
  const firstHolders = new Map<string, string>();
  const sharing = new Set<string>();
  for (const id of ids) {
    for (const responseId of responseIdsOf(id)) {
      const other = firstHolders.get(responseId);
      if (other === undefined) firstHolders.set(responseId, id);
      else sharing.add(id).add(other);
    }
  }
  return sharing;
}

/**
 * Gives a comparison that puts the original of a response before its copies. When no record says
 * which is the copy, the session that first went its own way is taken for the original.
 */
function originalFirst(
  holders: readonly Holder[],
  copiesById: ReadonlyMap<string, Copy[]>,
): (a: Copy, b: Copy) => number {
  const divergedAt = new Map<Holder, string | undefined>();
  for (const holder of holders) {
    const firstUnshared = holder.responses.find(({ id }) => copiesById.get(id)?.length === 1);
    divergedAt.set(holder, firstUnshared?.timestamp ?? holder.ended);
  }
  return (a, b) =>
    Number(b.holder.listed) - Number(a.holder.listed) ||
    Number(a.response.copied) - Number(b.response.copied) ||
    compareText(divergedAt.get(a.holder), divergedAt.get(b.holder)) ||
    compareText(a.holder.id, b.holder.id);
}

/** Copies may differ in their usage. The one with the most output counts, in the owner's turn. */
function fullestResponse(original: Copy, copies: readonly Copy[]): ApiResponse {
  let fullest = original.response;
  for (const { response } of copies) {
    if (response.tokens.output > fullest.tokens.output) fullest = response;
  }
  const { threadId, context } = original.response;
  return { ...fullest, threadId, context };
}

/** Through a gateway, two sessions can get the same answer under one id, but not at one time. */
function provesFork(response: ApiResponse, copies: readonly Copy[] = []): boolean {
  if (response.recordedId === undefined) return copies.length > 1;
  return copies.filter((copy) => copy.response.timestamp === response.timestamp).length > 1;
}

/** Gives each response to one session. A fork or a resumed session starts with another's. */
export function creditResponses(holders: readonly Holder[]): Credits {
  const allCopies = holders.flatMap((holder) =>
    holder.responses.map((response) => ({ holder, response })),
  );
  const copiesById = groupBy(allCopies, ({ response }) => response.id);
  const compareCopies = originalFirst(holders, copiesById);

  const owners = new Map<string, string>();
  const owned = new Map<string, ApiResponse[]>(holders.map(({ id }) => [id, []]));
  for (const [responseId, copies] of copiesById) {
    const [original] = copies.sort(compareCopies);
    if (!original) continue;
    owners.set(responseId, original.holder.id);
    owned.get(original.holder.id)?.push(fullestResponse(original, copies));
  }

  // A session came from the one that owns the last response that it copied.
  const origins = new Map<string, string>();
  const copied = new Map<string, string[]>();
  for (const { id, responses } of holders) {
    const copiedIds = responses
      .map((response) => response.id)
      .filter((one) => owners.get(one) !== id);
    const origin = owners.get(copiedIds.at(-1) ?? '');
    if (origin === undefined) continue;
    if (!responses.some((one) => provesFork(one, copiesById.get(one.id)))) continue;
    origins.set(id, origin);
    copied.set(id, copiedIds);
  }
  return { owned, origins, copied };
}
