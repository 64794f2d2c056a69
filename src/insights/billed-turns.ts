import { ensure } from '../base/collections.ts';
import { type Session, threadItems, type Turn } from '../model/session.ts';
import type { ApiResponse } from '../model/usage.ts';
import { turnTitle } from '../session/display/items.ts';
import { numberedTurns, promptedTurn } from '../session/display/numbered-turns.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { askedIn } from './activity.ts';
import { cacheMisses } from './cache-misses.ts';
import { firstItem, turnFinder } from './response-turns.ts';
import { estimateThinking } from './thinking-estimate.ts';

/** What is needed to list a turn without loading its session. */
export interface BilledTurn {
  number: number;
  title: string;
  url: string;
  timestamp?: string;
}

const TITLE_LENGTH = 100;

/** What follows a notification or a compaction is billed to the prompt that has its number. */
function leadingTurns(session: Session): Map<Turn, Turn | undefined> {
  return new Map(
    numberedTurns(session).flatMap(({ turns }) => {
      const lead = promptedTurn(turns);
      return turns.map((turn) => [turn, lead] as const);
    }),
  );
}

/** A session's responses, each with its `context`, and the turns that those name. */
export function billTurns(opened: OpenSession): { responses: ApiResponse[]; turns: BilledTurn[] } {
  const { session, urlOf } = opened;
  const turnsOf = turnFinder(session);
  const misses = cacheMisses(session.responses);
  const items = session.threads.flatMap(threadItems);
  const thinking = estimateThinking(session.responses, items);
  const firstTime = items.find(({ timestamp }) => timestamp)?.timestamp;

  const turns: BilledTurn[] = [];
  const positions = new Map<Turn, number>();
  const leads = leadingTurns(session);
  const mainTurns = session.threads[0]?.turns ?? [];
  const previousTurns = new Map(mainTurns.map((turn, index) => [turn, mainTurns[index - 1]]));
  const addTurn = (turn: Turn): number => {
    const { anchor = '', timestamp } = firstItem(turn) ?? {};
    const asked = askedIn(opened, turn, previousTurns.get(turn));
    const title = asked || turnTitle(turn, TITLE_LENGTH);
    turns.push({ number: turn.number, title, url: urlOf({ anchor }), timestamp });
    return turns.length - 1;
  };

  const responses = session.responses.map((response) => {
    const turn = turnsOf(response).at(-1);
    const lead = turn && (leads.get(turn) ?? turn);
    const turnTime = turn && firstItem(turn)?.timestamp;
    const context = {
      turn: lead && ensure(positions, lead, () => addTurn(lead)),
      nearestTime: response.timestamp ? undefined : (turnTime ?? firstTime),
      estimatedThinking: thinking.get(response) ?? 0,
      miss: misses.get(response),
    };
    return { ...response, context };
  });
  return { responses, turns };
}
