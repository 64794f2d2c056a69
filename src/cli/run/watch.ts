import { existsSync } from 'node:fs';
import { watchSources } from '../../archive/sources/watch.ts';
import { safeJson } from '../../base/json.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { type Filter, isTool } from '../../catalog/queries/select.ts';
import { entryJson } from '../../export/json-shapes/session.ts';
import { itemHeading } from '../../export/text.ts';
import { shortId } from '../../model/ids.ts';
import type { Item, Role } from '../../model/session.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { wordsOf } from '../../session/display/items.ts';
import { type OpenSession, placedItems } from '../../session/display/open-session.ts';
import { hasFailed } from '../../session/display/passages.ts';
import { localClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { errorJson, explain } from '../common/explain.ts';
import { gather, inCatalog, reading, selected } from '../common/sessions.ts';

type Flags = Filter & { role?: Role };
type EntryJson = ReturnType<typeof entryJson>;

/** How a session stood when it was last looked at. */
interface LastSeen {
  summary: SessionSummary;
  /** The keys of its items. They are absent until it first changes, so that starting is quick. */
  keys?: Set<string>;
}

const DEBOUNCE_MS = 150;

/** A call is printed when it begins, and again when it has its result. */
function keyOf(item: Item, entry: EntryJson): string {
  return `${item.anchor} ${entry.tool?.outcome ?? ''}`;
}

function timeOf(item: Item): string | undefined {
  const result = item.kind === 'call' ? item.result : undefined;
  return result?.timestamp ?? item.timestamp;
}

function isNew(item: Item, key: string, lastSeen: LastSeen | undefined): boolean {
  if (!lastSeen) return true;
  if (lastSeen.keys) return !lastSeen.keys.has(key);
  return (timeOf(item) ?? '') > (lastSeen.summary.ended ?? '');
}

function isWanted(item: Item, entry: EntryJson, flags: Flags): boolean {
  return (
    (!flags.role || entry.role === flags.role) &&
    (!flags.errors || hasFailed(item)) &&
    (!flags.tool || isTool(entry.tool?.name, flags.tool))
  );
}

function drawItem({ out, settings }: Context, item: Item, opened: OpenSession): string {
  const timeOfDay = localClock(settings)(timeOf(item)).slice('2026-06-09 '.length);
  const stamp = out.paint(`${timeOfDay} ${shortId(opened.session.id)}`, 'dim');
  // Here a call without a result is still running.
  const title = itemHeading(item, opened).replace(/\(no result\)$/, '…');
  const heading = out.paint(title, hasFailed(item) ? 'red' : 'bold');
  return `${stamp} ${heading} ${out.paint(wordsOf(item))}`.trimEnd();
}

/** Prints what a session has gained, and gives the keys of all its items. */
async function printNewItems(
  context: Context,
  opened: OpenSession,
  lastSeen: LastSeen | undefined,
  flags: Flags,
): Promise<Set<string>> {
  const keys = new Set<string>();
  for (const placed of placedItems(opened.session.threads)) {
    const { item } = placed;
    const entry = entryJson(placed, opened);
    const key = keyOf(item, entry);
    keys.add(key);
    if (!isNew(item, key, lastSeen) || !isWanted(item, entry, flags)) continue;
    const line = context.options.json
      ? safeJson({ session: opened.session.id, ...entry })
      : drawItem(context, item, opened);
    await context.out.write(`${line}\n`);
  }
  return keys;
}

export async function watch(context: Context, flags: Flags): Promise<void> {
  const { log, settings } = context;
  const { sources, sessions } = await reading(context, (catalog) => ({
    sources: catalog.input.sources,
    sessions: selected(context, catalog, flags),
  }));
  const seen = new Map<string, LastSeen>(sessions.map((summary) => [summary.id, { summary }]));

  const printChanges = async (catalog: Catalog): Promise<void> => {
    const oldestFirst = selected(context, catalog, flags).toReversed();
    for (const summary of oldestFirst) {
      const lastSeen = seen.get(summary.id);
      if (lastSeen?.summary.fingerprint === summary.fingerprint) continue;
      const opened = catalog.open(summary.id);
      const keys = await printNewItems(context, opened, lastSeen, flags);
      seen.set(summary.id, { summary, keys });
    }
  };
  const onChange = async (): Promise<void> => {
    try {
      await inCatalog(context, await gather(context), printChanges);
    } catch (error) {
      const explained = explain(error);
      const text = context.options.json ? errorJson(explained) : explained.text;
      log.say('error', text.trimEnd());
    }
  };
  await watchSources({
    paths: sources,
    ignored: [settings.data_dir],
    debounceMs: DEBOUNCE_MS,
    onChange,
  });
  const present = sources.filter((source) => existsSync(source));
  const named = present.length > 0 ? present : sources;
  log.say('info', `Watching ${named.join(', ')}. Press Ctrl+C to stop.`);
}
