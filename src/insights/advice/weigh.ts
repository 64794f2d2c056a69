import { groupBy, unique, uniqueBy } from '../../base/collections.ts';
import { plural } from '../../base/format.ts';
import {
  type Advice,
  ADVICE_KINDS,
  type AdviceKind,
  type Observation,
} from '../../model/advice.ts';
import { messagePattern } from '../failures.ts';
import { groupAlike } from './terms.ts';

/** An order that is not worded as a rule must recur in this many sessions, in different prompts. */
const LEAST_REQUESTS = 3;
/** Two refusals in one session, or with different words, are mostly two remarks on the work. */
const LEAST_UNLIKE_REFUSALS = 3;

function distinctCount(group: readonly Observation[], field: 'occasion' | 'sessionId'): number {
  return unique(group.map((one) => one[field])).length;
}

function adviceFrom(kind: AdviceKind, group: readonly Observation[]): Advice[] {
  // One prompt may say a thing in two sentences.
  const times = uniqueBy(group, ({ key }) => key);
  const [latest] = times;
  if (!latest) return [];
  const advice: Advice = {
    kind,
    text: kind === 'refused' ? (latest.subject ?? latest.text) : latest.text,
    detail: times.find(({ detail }) => detail)?.detail,
    worked: latest.worked,
    count: times.length,
    sessions: distinctCount(times, 'sessionId'),
    evidence: times.map(({ sessionId, url, timestamp, text, detail }) => ({
      sessionId,
      url,
      timestamp,
      text,
      detail,
    })),
  };
  return [advice];
}

function fromSentences(group: readonly Observation[]): Advice[] {
  const occasions = distinctCount(group, 'occasion');
  const sessions = distinctCount(group, 'sessionId');
  if (group.some(({ kind }) => kind === 'correction')) {
    return adviceFrom(occasions > 1 ? 'repeated' : 'correction', group);
  }
  const least = group.some(({ kind }) => kind === 'rule') ? 2 : LEAST_REQUESTS;
  return Math.min(occasions, sessions) >= least ? adviceFrom('repeated', group) : [];
}

function isHabit(refusals: readonly Observation[]): boolean {
  // The added word makes refusals alike that have no telling words at all.
  const reasons = groupAlike(refusals, ({ detail = '' }) => `refused ${detail}`);
  const recurs = reasons.some((alike) => distinctCount(alike, 'sessionId') > 1);
  const least = recurs ? 2 : LEAST_UNLIKE_REFUSALS;
  return distinctCount(refusals, 'occasion') >= least;
}

/** What a project's observations amount to. They are given newest first. */
export function weigh(observations: readonly Observation[]): Advice[] {
  const ofKinds = (...kinds: Observation['kind'][]): Observation[] =>
    observations.filter(({ kind }) => kinds.includes(kind));
  const bySubject = (kind: Observation['kind']): Observation[][] => [
    ...groupBy(ofKinds(kind), ({ subject }) => subject).values(),
  ];
  const recurs = (group: readonly Observation[]): boolean => distinctCount(group, 'occasion') > 1;

  const sentences = groupAlike(ofKinds('rule', 'correction', 'request'), ({ text }) => text);
  const commands = bySubject('command').flatMap((own) =>
    groupAlike(own, ({ detail = '' }) => messagePattern(detail)),
  );
  const refusals = [...bySubject('refusal'), ...bySubject('block')];
  const advice = [
    ...sentences.flatMap(fromSentences),
    ...commands.filter(recurs).flatMap((group) => adviceFrom('command', group)),
    ...refusals.filter(isHabit).flatMap((group) => adviceFrom('refused', group)),
  ];
  const rank = ({ kind }: Advice): number => ADVICE_KINDS.indexOf(kind);
  return advice.sort((a, b) => rank(a) - rank(b) || b.sessions - a.sessions || b.count - a.count);
}

/** "Once", or "4 times in 3 sessions". */
export function howOften({ count, sessions }: Advice): string {
  return count === 1 ? 'Once' : `${count} times in ${plural(sessions, 'session')}`;
}
