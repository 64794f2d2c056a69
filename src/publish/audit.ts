import { groupBy, sumOf, unique } from '../base/collections.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { sessionUrl } from '../session/site-urls.ts';
import { type Excerpt, excerptOf } from './excerpt.ts';
import {
  configTexts,
  itemTexts,
  labelTexts,
  noteTexts,
  type PublishedText,
} from './published-texts.ts';
import { SUSPECTS } from './suspects.ts';

/** How many things of one kind were found, and where. It never holds their values. */
export interface AuditLine {
  kind: string;
  count: number;
  /** Pages and anchors, from the site's root. */
  places: string[];
}

export interface Audit {
  removed: AuditLine[];
  /** What looks personal or secret, but was kept. */
  warnings: AuditLine[];
}

interface Sighting {
  kind: string;
  count: number;
  place: string;
}

/** One occurrence of a doubtful value. Only the private review may show it. */
export interface Doubt extends Omit<PublishedText, 'text'> {
  kind: string;
  value: string;
  excerpt: Excerpt;
}

function byKind(sightings: readonly Sighting[]): AuditLine[] {
  return [...groupBy(sightings, ({ kind }) => kind)]
    .map(([kind, own]) => ({
      kind,
      count: sumOf(own, ({ count }) => count),
      places: unique(own.map(({ place }) => place)),
    }))
    .sort((a, b) => b.count - a.count);
}

function doubtsAmong(texts: Iterable<PublishedText>, catalog: Catalog): Doubt[] {
  const finders = SUSPECTS.map(({ kind, finder }) => ({ kind, find: finder(catalog) }));
  const doubts: Doubt[] = [];
  for (const { text, ...where } of texts) {
    for (const { kind, find } of finders) {
      for (const match of find(text)) {
        const { value } = match;
        if (catalog.policy.allow.includes(value)) continue;
        const doubt = { kind, value, excerpt: excerptOf(text, match), ...where };
        // A slice of a text keeps all of it in memory, and a copy does not.
        doubts.push(structuredClone(doubt));
      }
    }
  }
  return doubts;
}

/** A title is often the start of a prompt, cut short. What it repeats is not counted again. */
function isRepeatOf(label: Doubt, { kind, value }: Doubt): boolean {
  if (label.kind !== kind) return false;
  const isCut = label.excerpt.after === '…';
  return isCut ? value.startsWith(label.value) : value === label.value;
}

/** What looks personal or secret in a session, and is not in `redact.allow`. */
export function doubtsIn(opened: OpenSession, catalog: Catalog): Doubt[] {
  const inItems = doubtsAmong(itemTexts(opened), catalog);
  const summary = catalog.summary(opened.session.id);
  const inLabels = summary ? doubtsAmong(labelTexts(summary), catalog) : [];
  const others = inLabels.filter((label) => !inItems.some((one) => isRepeatOf(label, one)));
  return [...inItems, ...others];
}

export async function auditOf(catalog: Catalog): Promise<{ audit: Audit; doubts: Doubt[] }> {
  const removed: Sighting[] = [];
  const doubts: Doubt[] = [];
  for (const { id } of catalog.sessions) {
    const opened = catalog.open(id);
    for (const { kind, count, anchor } of catalog.reportOf(id).removals) {
      const place = anchor ? opened.urlOf({ anchor }) : sessionUrl(id);
      removed.push({ kind, count, place });
    }
    for (const doubt of doubtsIn(opened, catalog)) doubts.push(doubt);
  }
  const otherTexts = [...(await noteTexts(catalog)), ...(await configTexts(catalog))];
  for (const doubt of doubtsAmong(otherTexts, catalog)) doubts.push(doubt);
  const warnings = doubts.map(({ kind, place }) => ({ kind, place, count: 1 }));
  return { audit: { removed: byKind(removed), warnings: byKind(warnings) }, doubts };
}
