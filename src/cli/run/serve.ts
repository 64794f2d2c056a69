import { join } from 'node:path';
import { onRemoval, removalStamp } from '../../archive/removal-stamp.ts';
import { plural } from '../../base/format.ts';
import { shortHash } from '../../base/hash.ts';
import { dataPaths } from '../../config/locations.ts';
import { startServer } from '../../server/server.ts';
import type { Context } from '../common/context.ts';
import { explain } from '../common/explain.ts';
import { makeSite } from '../common/make-site.ts';
import { printReceipt } from '../common/receipt.ts';
import { servedScope } from '../common/served-scope.ts';
import type { SiteFlags } from '../common/site-flags.ts';

interface Flags extends SiteFlags {
  watch?: boolean;
  out?: string;
}

/** Two servers that show different things must not share a folder, so its name tells them apart. */
function folderInCache({ settings, options }: Context, flags: Flags): string {
  const flagsThatMatter = { ...flags, port: 0, watch: 0, force: 0 };
  const { sources, redact } = settings;
  const shown = [sources, redact, options.sample, options.allSources, flagsThatMatter];
  const hash = shortHash(JSON.stringify(shown));
  return join(dataPaths(settings.data_dir).cache, `served-${hash}`);
}

export async function serve(context: Context, flags: Flags): Promise<void> {
  const { settings, log, out } = context;
  const folder =
    flags.out === undefined ? folderInCache(context, flags) : context.pathOf(flags.out);
  let builtFor = removalStamp(settings.data_dir);
  const receipt = await makeSite(context, flags, folder);
  printReceipt(context, receipt);

  /** Gives the reason, if it fails. */
  const rebuild = async (): Promise<string | undefined> => {
    try {
      const stamp = removalStamp(settings.data_dir);
      const { written, removed } = await makeSite(context, { ...flags, force: false }, folder);
      builtFor = stamp;
      if (written + removed === 0) return undefined;
      log.say('info', `Rebuilt ${plural(written, 'file')}.`);
      server.announce();
      return undefined;
    } catch (error) {
      const reason = explain(error).text.trimEnd();
      log.say('error', reason);
      return reason;
    }
  };

  // Once something is forgotten, no page is sent until the site has been built without it.
  let following: Promise<string | undefined> | undefined;
  const followRemovals = (): Promise<string | undefined> => {
    if (builtFor === removalStamp(settings.data_dir)) return Promise.resolve(undefined);
    following ??= rebuild().finally(() => {
      following = undefined;
    });
    return following;
  };

  const server = await startServer({
    folder,
    port: settings.serve.port,
    live: flags.watch === true,
    withScope: servedScope(context, flags, { sample: 'fallback' }),
    refusal: followRemovals,
  });
  onRemoval(settings.data_dir, () => void followRemovals());

  if (flags.watch) {
    const { watchSources } = await import('../../archive/sources/watch.ts');
    await watchSources({
      paths: [...receipt.sources, settings.notes_dir],
      ignored: [folder, settings.data_dir],
      debounceMs: settings.serve.debounce_ms,
      onChange: rebuild,
    });
  }
  await out.data({ url: server.url }, () => [out.paint(`Serving ${server.url}`, 'bold')]);
}
