import { shortHash } from '../../base/hash.ts';
import type { Observation } from '../../model/advice.ts';
import { type OpenSession, placedItems } from '../../session/display/open-session.ts';
import { linkTo } from '../item-links.ts';
import { isInterruption, isRefusal, isSaidByUser } from '../user-words.ts';
import { termsOf } from './terms.ts';

/** A longer prompt is mostly pasted, so only its two ends are read. */
const END_LENGTH = 1000;
const SENTENCE_LENGTH = 200;
/** A longer prompt sets a task, and its "don't" is a part of that task. */
const CORRECTION_LENGTH = 300;
/** Shorter orders, such as "commit and push", ask for a step and teach nothing. */
const LEAST_REQUEST_TERMS = 5;

const CODE_BLOCK = /```[^]*?(?:```|$)/g;
const QUOTED_LINE = /^(?:>|\t| {4}).*/gm;
const BULLET = /^(?:[-*•]|\d+[.)])\s+/;
const LEAD_IN =
  /^(?:(?:no|nope|wait|actually|again|ok|okay|yes|oh|hmm|and|but|also|so|just|please|pls|important|note|remember(?: to)?|let['’]?s|(?:can|could) you|(?:you|we)(?: should| must| need to)?|I (?:said|told you(?: to)?))\b[\s,:;.!–—-]*)+/i;
const OBJECTION =
  /^(?:(?:no|nope|wrong|wait|stop|again)\s*[,.!:–—-]|no use|nope|actually|I (?:said|told you))/i;
const LASTING = /^(?:always|never|from now on|in (?:the )?future|going forward|next time)\b/i;
const PROHIBITION = /^(?:don['’]?t|do not|avoid|stop \w+ing|I don['’]?t want (?:you )?to)\b/i;
const PREFERENCE = /^(?:use|(?:I )?prefer|make sure|be sure|stick (?:to|with))\b/i;
/** Said once, these are mostly about the task in hand: "keep the old name". */
const RESTRICTION = /^(?:only|keep)\b/i;
const ORDER =
  /^(?:run|write|add|check|read|follow|answer|reply|respond|update|put|test|commit|push|ask|cut|create|install|build|format|lint|name|be)\b/i;
const CONTRAST = /(?:,| and) not \S|\binstead\b|\brather than\b/i;
const ROUTINE = /\b(?:before|after|whenever|every time|each time)\b|\bfirst\W*$/i;
/** Figures of speech, and what is meant only for the moment. */
const PASSING =
  /^(?:never ?mind|don['’]?t (?:worry|know|think|see|understand|mind|care|bother)|keep (?:going|it up))|\b(?:for now|this time|right now|yet|today|too first)\b/i;
/** "We don't have a cache" describes something, where "don't add a cache" forbids it. */
const STATEMENT = /\b(?:we|you) (?:don['’]?t|do not|never|always|only|keep) (?!use\b)/i;
/** "Always fails on my machine" is a complaint. */
const COMPLAINT = /^(?:always|never) \w+(?:[^sue\W]s|ed|ing)\b/i;
/** How work is done in any task. Said once, a correction about anything else is of its own task. */
const HABITS = new RegExp(
  String.raw`(?<![\w-])(?:p?npm|npx|yarn|bun|uv|pip|poetry|conda|venv|cargo|mise|nvm|docker|` +
    String.raw`sudo|git|commit\w*|push\w*|branch\w*|rebase|lockfile|tests?|lint\w*|formatter|` +
    String.raw`prettier|comments?|emojis?|tabs|mocks?|dependenc\w+)(?![\w-])`,
  'i',
);

function sentencesOf(prompt: string): string[] {
  const prose = prompt.replace(CODE_BLOCK, '\n').replace(QUOTED_LINE, '');
  const sentences = prose.split(/\n|(?<=[.!?])\s+/);
  let offset = 0;
  return sentences.flatMap((sentence) => {
    const isNearEnd = offset < END_LENGTH || offset > prose.length - END_LENGTH;
    offset += sentence.length + 1;
    const text = sentence.trim().replace(BULLET, '');
    return isNearEnd && text !== '' && text.length <= SENTENCE_LENGTH ? text : [];
  });
}

interface Setting {
  /** The prompt is a short answer to something that the agent did. */
  isReaction: boolean;
  /** It begins with "No," or the like, or was typed on stopping the agent. */
  isObjection: boolean;
}

function kindOf(sentence: string, setting: Setting): Observation['kind'] | undefined {
  const core = sentence.replace(LEAD_IN, '');
  // A question is no instruction, and a colon leads to something that was pasted.
  if (/[?:]$/.test(sentence) || PASSING.test(core) || STATEMENT.test(sentence)) return undefined;
  if (COMPLAINT.test(core)) return undefined;
  const termCount = termsOf(core).size;
  if (termCount === 0) return undefined;

  const isOrder = ORDER.test(core);
  const isPreference = PREFERENCE.test(core);
  const isContrast = (isOrder || isPreference) && CONTRAST.test(core);
  const corrects = LASTING.test(core) || PROHIBITION.test(core) || isContrast;
  const isRule = corrects || isPreference || (isOrder && ROUTINE.test(core));
  if (!isRule && RESTRICTION.test(core)) return 'rule';
  if (!isRule) return isOrder && termCount >= LEAST_REQUEST_TERMS ? 'request' : undefined;
  const isCorrection = setting.isReaction && (corrects || setting.isObjection);
  const outlastsTask = LASTING.test(core) || HABITS.test(core);
  return isCorrection && outlastsTask ? 'correction' : 'rule';
}

/** The sentences in which the user told the agent how to work. They are found in English only. */
export function instructionsIn(opened: OpenSession): Observation[] {
  if (opened.session.automated) return [];
  const placed = placedItems(opened.session.threads.slice(0, 1));
  const firstWork = placed.findIndex(({ item }) => item.kind === 'reply' || item.kind === 'call');
  return placed.flatMap((here, position) => {
    const { item, turn } = here;
    if (item.kind !== 'prompt' || turn.abandoned || !isSaidByUser(here)) return [];
    const prompt = item.text.trim();
    const isShort = prompt.length <= CORRECTION_LENGTH;
    const before = placed[position - 1]?.item;
    const followsStop = item.via === 'refusal' || isRefusal(before) || isInterruption(before);
    const setting = {
      isReaction: isShort && firstWork >= 0 && position > firstWork,
      isObjection: followsStop || OBJECTION.test(prompt),
    };
    const link = linkTo(opened, item);
    return sentencesOf(prompt).flatMap((text) => {
      const kind = kindOf(text, setting);
      if (!kind) return [];
      // A task that is run again word for word does not repeat its instructions.
      const occasion = isShort && kind !== 'request' ? link.key : shortHash(prompt);
      return { ...link, kind, text, occasion };
    });
  });
}
