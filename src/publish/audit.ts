import { groupBy, sumOf, unique } from '../base/collections.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { openSession } from '../catalog/open-session.ts';
import { readsAsWords } from '../redact/rules/values.ts';
import { placedItems } from '../session/display/open-session.ts';
import { passageOf } from '../session/display/passages.ts';
import { partText } from '../session/part-text.ts';
import { sessionUrl } from '../session/site-urls.ts';

/** Things of one kind, by place and never by value. */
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

function isRandom(value: string): boolean {
  const digits = value.replace(/\D/g, '').length;
  const caseChanges = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  return (
    digits >= 3 && caseChanges >= value.length / 10 && !KNOWN_ID.test(value) && !readsAsWords(value)
  );
}

const SUSPECTS: [kind: string, pattern: RegExp, confirm?: (value: string) => boolean][] = [
  ['random-looking-text', /(?<![\w+/-])[\w+-]{28,200}(?![\w+/-])/g, isRandom],
  [
    'ip-address',
    /(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?![\w.])/g,
    (address) =>
      !/^(?:0|127|255|192\.0\.2|198\.51\.100|203\.0\.113)\./.test(address) &&
      address.split('.').every((part) => Number(part) < 256),
  ],
  ['phone-number', /(?<![\w+])\+\d{1,3}[ -]\(?\d{2,4}\)?[ -]\d{3,4}[ -]?\d{3,4}\b/g],
  ['internal-host', /:\/\/[\w.-]{1,100}\.(?:internal|corp|lan|intranet)\b/g],
  ['author-name', /^(?:Author|Signed-off-by|Committer): +\p{Lu}/gmu],
  ['password-in-prose', /\bpass(?:word|phrase) is:? ["'`]?[^\s"'`]*\d/gi],
];

type Sighting = { kind: string; count: number; place: string };

function byKind(sightings: readonly Sighting[]): AuditLine[] {
  return [...groupBy(sightings, ({ kind }) => kind)]
    .map(([kind, own]) => ({
      kind,
      count: sumOf(own, ({ count }) => count),
      places: unique(own.map(({ place }) => place)),
    }))
    .sort((a, b) => b.count - a.count);
}

export function auditOf(catalog: Catalog): Audit {
  const [removed, warnings]: [Sighting[], Sighting[]] = [[], []];
  for (const { id } of catalog.sessions) {
    const opened = openSession(catalog.session(id));
    for (const { kind, count, anchor } of catalog.reportOf(id).removals) {
      removed.push({ kind, count, place: anchor ? opened.urlOf({ anchor }) : sessionUrl(id) });
    }
    for (const { item } of placedItems(opened.session.threads)) {
      const text = passageOf(item, opened.viewOf, (part) =>
        part.kind === 'media' ? '\0' : partText(part),
      );
      const counts = SUSPECTS.map(([kind, pattern, confirm = () => true]) => ({
        kind,
        count: text.match(pattern)?.filter(confirm).length ?? 0,
      }));
      counts.push({ kind: 'unchecked-image', count: text.split('\0').length - 1 });
      for (const found of counts.filter(({ count }) => count > 0))
        warnings.push({ ...found, place: opened.urlOf(item) });
    }
  }
  return { removed: byKind(removed), warnings: byKind(warnings) };
}
