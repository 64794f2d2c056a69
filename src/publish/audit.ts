import { groupBy, sumOf, unique } from '../base/collections.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { openSession } from '../catalog/open-session.ts';
import type { Part } from '../model/parts.ts';
import { readsAsWords } from '../redact/rules/values.ts';
import { type OpenSession, placedItems } from '../session/display/open-session.ts';
import { passageOf } from '../session/display/passages.ts';
import { partText } from '../session/part-text.ts';
import { sessionUrl } from '../session/site-urls.ts';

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

const KNOWN_ID = /^(?:toolu|srvtoolu|msg|req|sha\d+)[_-]/;

/** Stands for an image in the text of an item. */
const IMAGE = '\0';
/** Loopback, broadcast, and the ranges that are kept for documentation. */
const IMPERSONAL_ADDRESS = /^(?:0|127|255|192\.0\.2|198\.51\.100|203\.0\.113)\./;

function isRandom(value: string): boolean {
  const digits = value.replace(/\D/g, '').length;
  const caseChanges = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  const isMixed = digits >= 3 && caseChanges >= value.length / 10;
  return isMixed && !KNOWN_ID.test(value) && !readsAsWords(value);
}

function isRealAddress(address: string): boolean {
  const isValid = address.split('.').every((part) => Number(part) < 256);
  return isValid && !IMPERSONAL_ADDRESS.test(address);
}

interface Suspect {
  kind: string;
  pattern: RegExp;
  confirm?: (value: string) => boolean;
}

const SUSPECTS: Suspect[] = [
  {
    kind: 'random-looking-text',
    pattern: /(?<![\w+/-])[\w+-]{28,200}(?![\w+/-])/g,
    confirm: isRandom,
  },
  {
    kind: 'ip-address',
    pattern: /(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?![\w.])/g,
    confirm: isRealAddress,
  },
  {
    kind: 'phone-number',
    pattern: /(?<![\w+])\+\d{1,3}[ -]\(?\d{2,4}\)?[ -]\d{3,4}[ -]?\d{3,4}\b/g,
  },
  { kind: 'internal-host', pattern: /:\/\/[\w.-]{1,100}\.(?:internal|corp|lan|intranet)\b/g },
  { kind: 'author-name', pattern: /^(?:Author|Signed-off-by|Committer): +\p{Lu}/gmu },
  { kind: 'password-in-prose', pattern: /\bpass(?:word|phrase) is:? ["'`]?[^\s"'`]*\d/gi },
  { kind: 'unchecked-image', pattern: new RegExp(IMAGE, 'g') },
];

interface Sighting {
  kind: string;
  count: number;
  place: string;
}

interface Suspicion extends Omit<Sighting, 'place'> {
  anchor: string;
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

function textOrImage(part: Part): string {
  return part.kind === 'media' ? IMAGE : partText(part);
}

/** What looks personal or secret in a session, item by item. */
export function suspectsIn({ session, viewOf }: OpenSession): Suspicion[] {
  return placedItems(session.threads).flatMap(({ item }) => {
    const text = passageOf(item, viewOf, textOrImage);
    return SUSPECTS.flatMap(({ kind, pattern, confirm }) => {
      const matches = text.match(pattern) ?? [];
      const count = confirm ? matches.filter(confirm).length : matches.length;
      return count > 0 ? { kind, count, anchor: item.anchor } : [];
    });
  });
}

export function auditOf(catalog: Catalog): Audit {
  const removed: Sighting[] = [];
  const warnings: Sighting[] = [];
  for (const { id } of catalog.sessions) {
    const opened = openSession(catalog.session(id));
    for (const { kind, count, anchor } of catalog.reportOf(id).removals) {
      const place = anchor ? opened.urlOf({ anchor }) : sessionUrl(id);
      removed.push({ kind, count, place });
    }
    for (const { kind, count, anchor } of suspectsIn(opened)) {
      warnings.push({ kind, count, place: opened.urlOf({ anchor }) });
    }
  }
  return { removed: byKind(removed), warnings: byKind(warnings) };
}
