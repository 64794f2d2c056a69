import { watchSources } from '../../archive/sources/watch.ts';
import { safeJson } from '../../base/json.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { openSession } from '../../catalog/open-session.ts';
import { type Filter, isTool } from '../../catalog/queries/select.ts';
import { entryJson } from '../../export/json-shapes/session.ts';
import { itemHeading } from '../../export/text.ts';
import type { Role } from '../../model/session.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { wordsOf } from '../../session/display/items.ts';
import { placedItems } from '../../session/display/open-session.ts';
import { hasFailed } from '../../session/display/passages.ts';
import type { Context } from '../common/context.ts';
import { explain } from '../common/explain.ts';
import { gather, inCatalog, reading, selected } from '../common/sessions.ts';
import { localClock, shortId } from '../common/tables.ts';

const DEBOUNCE_MS = 150;

export async function watch(context: Context, flags: Filter & { role?: Role }): Promise<void> {
  const { out, log, options, settings } = context;
  const clock = localClock(settings);
  const { sources, known } = await reading(context, (catalog) => ({
    sources: catalog.input.sources,
    known: new Map(selected(context, catalog, flags).map((summary) => [summary.id, summary])),
  }));
  // A session's old steps are known by their time, until it changes and they are listed.
  const printed = new Map<string, Set<string>>();

  const follow = async (catalog: Catalog, summary: SessionSummary): Promise<void> => {
    const opened = openSession(catalog.session(summary.id));
    const [before, seen] = [printed.get(summary.id), new Set<string>()];
    for (const placed of placedItems(opened.session.threads)) {
      const { item } = placed;
      const entry = entryJson(placed, opened);
      const key = `${item.anchor} ${entry.tool?.outcome ?? ''}`;
      const time = (item.kind === 'call' ? item.result?.timestamp : undefined) ?? item.timestamp;
      const isOld =
        before?.has(key) ??
        (known.has(summary.id) && (time ?? '') <= (known.get(summary.id)?.ended ?? ''));
      seen.add(key);
      const isWanted =
        (flags.role ?? entry.role) === entry.role &&
        (!flags.errors || hasFailed(item)) &&
        (!flags.tool || isTool(entry.tool?.name, flags.tool));
      if (isOld || !isWanted) continue;
      const heading = out.paint(
        itemHeading(item, opened).replace(/\(no result\)$/, '…'),
        hasFailed(item) ? 'red' : 'bold',
      );
      const line = `${out.paint(`${clock(time).slice(11)} ${shortId(summary.id)}`, 'dim')} ${heading} ${out.paint(wordsOf(item))}`;
      await out.write(
        `${options.json ? safeJson({ session: summary.id, ...entry }) : line.trimEnd()}\n`,
      );
    }
    printed.set(summary.id, seen);
    known.set(summary.id, summary);
  };
  const onChange = async (): Promise<void> => {
    try {
      await inCatalog(context, await gather(context), async (catalog) => {
        const changed = selected(context, catalog, flags).filter(
          ({ id, fingerprint }) => known.get(id)?.fingerprint !== fingerprint,
        );
        for (const summary of changed.reverse()) await follow(catalog, summary);
      });
    } catch (error) {
      log.say('error', explain(error).text.trimEnd());
    }
  };
  await watchSources({
    paths: sources,
    ignored: [settings.data_dir],
    debounceMs: DEBOUNCE_MS,
    onChange,
  });
  log.say('info', `Watching ${sources.join(', ')}. Press Ctrl+C to stop.`);
}
