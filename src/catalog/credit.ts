import { compareText, ensure } from '../base/collections.ts';
import type { ApiResponse } from '../model/usage.ts';

interface Holder {
  id: string;
  listed: boolean;
  ended?: string;
  responses: readonly ApiResponse[];
}

export interface Credits {
  /** By session, the responses that count as its own. */
  owned: Map<string, ApiResponse[]>;
  /** By session, the one from which it copied its history. */
  origins: Map<string, string>;
}

/** The sessions that hold a response which another holds too. All others own what they hold. */
export function sharingResponses(
  ids: readonly string[],
  responseIdsOf: (id: string) => string[],
): Set<string> {
  const [holders, sharing] = [new Map<string, string>(), new Set<string>()];
  for (const id of ids) {
    for (const response of responseIdsOf(id)) {
      const other = holders.get(response);
      if (other === undefined) holders.set(response, id);
      else sharing.add(id).add(other);
    }
  }
  return sharing;
}

/** Gives each response to one session. A fork or a resumed session begins with copies of another's. */
export function creditResponses(holders: readonly Holder[]): Credits {
  const copies = new Map<string, { holder: Holder; response: ApiResponse }[]>();
  for (const holder of holders)
    for (const response of holder.responses)
      ensure(copies, response.id, () => []).push({ holder, response });

  // When no line says which is the copy, the session that went its own way first is taken for the original.
  const divergence = new Map(
    holders.map((holder) => [
      holder,
      holder.responses.find(({ id }) => copies.get(id)?.length === 1)?.timestamp ?? holder.ended,
    ]),
  );
  const owners = new Map<string, string>();
  const owned = new Map<string, ApiResponse[]>(holders.map(({ id }) => [id, []]));
  for (const [id, held] of copies) {
    const [first] = held.sort(
      (a, b) =>
        Number(b.holder.listed) - Number(a.holder.listed) ||
        Number(a.response.copied) - Number(b.response.copied) ||
        compareText(divergence.get(a.holder), divergence.get(b.holder)) ||
        compareText(a.holder.id, b.holder.id),
    );
    if (!first) continue;
    const fullest = held.reduce(
      (best, { response }) => (response.tokens.output > best.tokens.output ? response : best),
      first.response,
    );
    owners.set(id, first.holder.id);
    const { threadId } = first.response;
    owned
      .get(first.holder.id)
      ?.push(fullest.threadId === threadId ? fullest : { ...fullest, threadId });
  }

  const origins = holders.flatMap(({ id, responses }): [string, string][] => {
    const origin = owners.get(
      responses.findLast((response) => owners.get(response.id) !== id)?.id ?? '',
    );
    return origin ? [[id, origin]] : [];
  });
  return { owned, origins: new Map(origins) };
}
