import { outcomeOf, splitFeedback } from '../../agents/claude-code/records/outcome.ts';
import type { Item, ItemBase, ToolCall, Turn } from '../../model/session.ts';
import { modelName } from '../model-names.ts';
import { markAbandoned, type TurnNode } from './branches.ts';
import { type Draft, event, type Happening, textParts } from './contents.ts';
import type { Entry } from './entry.ts';

type Opener = NonNullable<Turn['opener']>;

/** News that arrives while Claude is at work is one more step. It opens a turn only when it wakes Claude up. */
function opens(item: Item, turn: Turn | undefined): item is Opener {
  if (item.kind === 'event') {
    if (item.type !== 'notification' && item.type !== 'message') return false;
    const last = turn?.items.findLast(({ kind }) => kind !== 'event');
    return last === undefined || last.kind === 'reply';
  }
  return item.kind === 'prompt' || item.kind === 'command' || item.kind === 'compaction';
}

/** Whether it was typed while Claude was idle. Anything else that opens a turn takes over from the one in progress. */
function startsAfresh(opener: Opener): boolean {
  return (
    opener.kind === 'command' ||
    (opener.kind === 'prompt' && opener.via !== 'queued' && opener.via !== 'refusal')
  );
}

function current(start: TurnNode | undefined): TurnNode | undefined {
  let node = start;
  while (node?.continuedBy) node = node.continuedBy;
  // Shortening the way keeps a long run of hand-overs linear.
  if (start?.continuedBy) start.continuedBy = node;
  return node;
}

/** Arranges a thread's entries into turns. A line joins the turn of its parent, so interleaved branches stay apart. */
class TurnBuilder {
  readonly nodes: TurnNode[] = [];
  readonly nodeOf = new Map<string, TurnNode>();
  /** The turn of the last thing that either side said. */
  leaf: TurnNode | undefined;
  #node: TurnNode | undefined;
  #number = 0;
  #model: string | undefined;
  #mode: string | undefined;
  readonly #calls = new Map<string, ToolCall>();
  /** The ids of all the thread's calls. A quick tool's result is sometimes written before its call. */
  readonly #callIds: ReadonlySet<string>;
  readonly #earlyResults = new Map<string, () => void>();

  constructor(callIds: ReadonlySet<string>) {
    this.#callIds = callIds;
  }

  add(entry: Entry): void {
    const isPrompt = entry.happenings.some((one) => one.kind === 'prompt' && one.via === 'typed');
    // A prompt with no parent, in mid-file, replaces the session's first prompt.
    const restarts = entry.parent === null && isPrompt;
    this.#node = restarts ? undefined : current(this.nodeOf.get(entry.parent ?? '') ?? this.#node);

    let count = 0;
    const base = (): ItemBase => ({
      anchor: ++count === 1 ? entry.anchor : `${entry.anchor}-${count}`,
      timestamp: entry.timestamp,
      facts: entry.facts,
    });
    this.#noteModel(entry);
    for (const happening of entry.happenings) this.#take(happening, base);
    if (entry.uuid && this.#node) this.nodeOf.set(entry.uuid, this.#node);
  }

  #noteModel({ anchor, timestamp, facts: { model } }: Entry): void {
    if (model && this.#model && model !== this.#model) {
      const change = event(
        'model',
        'Model changed',
        `${modelName(this.#model)} → ${modelName(model)}`,
      );
      this.#place(change, { anchor: `${anchor}-model`, timestamp, facts: {} });
    }
    this.#model = model ?? this.#model;
  }

  #open(opener?: Opener): TurnNode {
    if (opener?.kind === 'prompt' || opener?.kind === 'command') this.#number++;
    const node = {
      turn: { number: Math.max(1, this.#number), opener, items: [], abandoned: false },
      parent: this.#node,
    };
    if (this.#node && opener && !startsAfresh(opener)) this.#node.continuedBy = node;
    this.nodes.push(node);
    return (this.#node = node);
  }

  #place(draft: Draft, base: ItemBase): void {
    // Copying it would bring a shelved text back into memory.
    const item: Item = Object.assign(draft, base);
    if (opens(item, this.#node?.turn)) this.#open(item);
    else (this.#node ?? this.#open()).turn.items.push(item);
    if (item.kind !== 'event') this.leaf = this.#node;
    if (item.kind !== 'call') return;
    const answer = this.#calls.has(item.id) ? undefined : this.#earlyResults.get(item.id);
    this.#calls.set(item.id, item);
    answer?.();
  }

  #take(happening: Happening, base: () => ItemBase): void {
    const { opener, items = [] } = this.#node?.turn ?? {};
    // Only until Claude has answered can a line still belong to what opened the turn.
    const fresh =
      items.length < 50 && items.every(({ kind }) => kind === 'event') ? opener : undefined;
    switch (happening.kind) {
      case 'result': {
        const { callId } = happening;
        const isEarly =
          this.#callIds.has(callId) && !this.#calls.has(callId) && !this.#earlyResults.has(callId);
        if (isEarly) this.#earlyResults.set(callId, () => this.#answer(happening, base));
        else this.#answer(happening, base);
        return;
      }
      case 'command-output':
        if (fresh?.kind === 'command')
          fresh.output = [fresh.output, happening.text].filter(Boolean).join('\n');
        else
          this.#place(
            event('notice', 'Command output', '', { parts: textParts('terminal', happening.text) }),
            base(),
          );
        return;
      case 'injected':
        if (fresh?.kind === 'command' && !happening.callId)
          fresh.expansion = `${fresh.expansion}\n\n${happening.text}`.trim();
        else {
          const label = happening.callId ? 'Instructions loaded' : 'Context added';
          this.#place(
            event('context', label, '', { parts: textParts('markdown', happening.text) }),
            base(),
          );
        }
        return;
      case 'compact-summary':
        if (fresh?.kind === 'compaction' && fresh.summary === '') fresh.summary = happening.text;
        else this.#place({ kind: 'compaction', summary: happening.text }, base());
        return;
      case 'prompt-context':
        if (fresh?.kind === 'prompt') fresh.context.push(happening.part);
        else
          this.#place(
            event('context', happening.part.label ?? '', '', {
              parts: [{ ...happening.part, label: undefined }],
            }),
            base(),
          );
        return;
      case 'permission-mode':
        if ((this.#mode ?? 'default') !== happening.mode && this.#node) {
          this.#place(event('mode', 'Permission mode', happening.mode), base());
        }
        if (this.#node) this.#mode = happening.mode;
        return;
      default:
        this.#place(happening, base());
    }
  }

  #answer(
    { callId, denied, result }: Extract<Happening, { kind: 'result' }>,
    base: () => ItemBase,
  ): void {
    const { anchor, timestamp, facts } = base();
    const outcome = outcomeOf(result, denied);
    const { refusal, feedback } = outcome === 'refused' ? splitFeedback(result.text) : {};
    if (refusal !== undefined) result.text = refusal;
    const call = this.#calls.get(callId);
    if (call && !call.result)
      Object.assign(call, { outcome, result: Object.assign(result, { anchor, timestamp }) });
    else {
      const parts = [
        ...textParts('terminal', result.text, result.isError ? 'error' : 'output'),
        ...result.media.map((media) => ({
          kind: 'media' as const,
          role: 'output' as const,
          media,
        })),
      ];
      const label = call
        ? `Another result of ${call.name}`
        : 'Result of a call that is not recorded';
      this.#place(event('notice', label, '', { failed: result.isError, parts }), {
        anchor,
        timestamp,
        facts,
      });
    }
    if (feedback)
      this.#place(
        { kind: 'prompt', text: feedback, media: [], via: 'refusal', context: [] },
        base(),
      );
  }
}

/** `rewoundTo` is the uuid at which the conversation stands, when that is not its last line. */
export function buildTurns(entries: readonly Entry[], rewoundTo?: string | null): Turn[] {
  const callIds = entries.flatMap(({ happenings }) =>
    happenings.flatMap((one) => (one.kind === 'call' ? one.id : [])),
  );
  const builder = new TurnBuilder(new Set(callIds));
  for (const entry of entries) builder.add(entry);
  const leaf =
    rewoundTo === null ? undefined : (builder.nodeOf.get(rewoundTo ?? '') ?? builder.leaf);
  markAbandoned(builder.nodes, leaf);
  return builder.nodes.map(({ turn }) => turn);
}
