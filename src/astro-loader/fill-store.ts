import type { LoaderContext } from 'astro/loaders';
import { plural } from '../base/format.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { SessionSummary } from '../model/summary.ts';
import { auditOf } from '../publish/audit.ts';
import { leakError, secretsInFile } from '../publish/last-scan.ts';
import { sessionUrl } from '../session/site-urls.ts';
import { openBareSite } from '../site/build/open-site.ts';
import { createRenderer } from '../site/build/renderer.ts';
import { contentsOf } from '../site/views/session/whole.ts';
import { sessionData } from './session-data.ts';

/** Throws if what would be published of a session still holds a secret. */
function lastScan({ policy }: Catalog, summary: SessionSummary, html: Buffer): void {
  const data = Buffer.from(JSON.stringify(sessionData(summary)));
  const kinds = [
    ...secretsInFile(sessionUrl(summary.id), html, policy),
    ...secretsInFile('api/v1/conversations.json', data, policy),
  ];
  const path = `session ${summary.id}`;
  if (kinds.length > 0) throw leakError(kinds.map((kind) => ({ kind, path })));
}

function reportWarnings(catalog: Catalog, { logger }: LoaderContext): void {
  const { warnings } = auditOf(catalog);
  if (warnings.length === 0) return;
  const counts = warnings.map(({ kind, count }) => `${count} ${kind}`).join(', ');
  logger.warn(`Kept, but worth a look before you publish: ${counts}.`);
}

/** Makes Astro's store hold a catalog's sessions, and renders only those that have changed. */
export async function fillStore(catalog: Catalog, context: LoaderContext): Promise<void> {
  const { store, logger } = context;
  for (const id of store.keys()) {
    if (!catalog.summary(id)) store.delete(id);
  }

  // A summary's fingerprint covers the session's files, the policy and Scrollback's own code.
  const digestOf = (summary: SessionSummary): string => context.generateDigest(summary);
  const changed = catalog.sessions.filter((one) => store.get(one.id)?.digest !== digestOf(one));
  if (changed.length > 0) {
    const site = await openBareSite(catalog);
    const render = createRenderer(site);
    for (const summary of changed) {
      const { id } = summary;
      const html = await render(`embedded/${id}.html`);
      if (catalog.policy.sharing) lastScan(catalog, summary, html);
      const contents = contentsOf(site.sessionPages(id));
      const headings = contents.map(({ anchor, text }) => ({ depth: 2, slug: anchor, text }));
      store.set({
        id,
        data: await context.parseData({ id, data: sessionData(summary) }),
        rendered: { html: html.toString(), metadata: { headings } },
        digest: digestOf(summary),
      });
    }
    if (catalog.policy.sharing) reportWarnings(catalog, context);
  }
  const unchanged = catalog.sessions.length - changed.length;
  logger.info(`Rendered ${plural(changed.length, 'session')}, and skipped ${unchanged} unchanged.`);
}
