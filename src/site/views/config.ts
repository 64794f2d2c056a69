import { groupBy, sumOf } from '../../base/collections.ts';
import { diffTexts } from '../../base/diff.ts';
import { isJsonObject, type JsonObject } from '../../base/json.ts';
import { languageOfPath } from '../../base/languages.ts';
import type { Table } from '../../base/table.ts';
import { shorten } from '../../base/text.ts';
import { mcpUses } from '../../catalog/queries/mcp-servers.ts';
import type { ConfigFile } from '../../model/config-file.ts';
import type { SnapshotView } from '../content/config-page.ts';
import { renderCode } from '../markup/code.ts';
import { renderDiff } from '../markup/diff.ts';
import type { SafeHtml } from '../markup/safe-html.ts';
import type { Site } from './site.ts';

const PAGE_LENGTH = 700_000;
const FOLD = { limit: 400, head: 200, tail: 20 };

/** JSON without its punctuation: `[{ name: 'a', version: 1 }]` is "a, version: 1". */
function inWords(value: unknown): string {
  if (value === undefined || value === null) return '';
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(inWords).join(value.some(isJsonObject) ? '; ' : ', ');
  if (!isJsonObject(value)) return JSON.stringify(value);
  return Object.entries(value)
    .map(([name, child]) => (name === 'name' ? inWords(child) : `${name}: ${inWords(child)}`))
    .join(', ');
}

export function metadataFacts(metadata: JsonObject): [label: string, value: string][] {
  const label = (key: string): string =>
    key
      .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
      .replace(/^./, (first) => first.toUpperCase());
  return Object.entries(metadata)
    .map(([key, value]): [string, string] => [label(key), shorten(inWords(value), 600)])
    .filter(([, value]) => value !== '');
}

export function mcpServersUsed(site: Site): Table {
  const uses = mcpUses(site.catalog, site.stats().tools);
  return {
    headings: ['Server', 'Tools', 'Calls>'],
    rows: [...groupBy(uses, ({ server }) => server)].map(([server, own]) => [
      server,
      own.map(({ method }) => method).join(', '),
      String(sumOf(own, ({ calls }) => calls)),
    ]),
  };
}

/** Newest first. */
export function snapshotViews({ markup }: Site, { snapshots, name }: ConfigFile): SnapshotView[] {
  const language = languageOfPath(name);
  let length = 0;
  // Nothing more is rendered once the page is full, and what would double it is dropped.
  const ifFits = (render: () => SafeHtml): SafeHtml | undefined => {
    const rendered = length < PAGE_LENGTH ? render() : undefined;
    length += rendered?.length ?? 0;
    return length < 2 * PAGE_LENGTH ? rendered : undefined;
  };
  return snapshots
    .toReversed()
    .map(({ version, modified, since, onlyMaskedChanged, text, metadata }) => {
      const before = snapshots[version - 2];
      const hunks = before && before.text !== text ? diffTexts(before.text, text) : undefined;
      const isLatest = version === snapshots.length;
      return {
        version,
        modified,
        putBack: since === modified ? undefined : since,
        onlyMaskedChanged,
        facts: isLatest ? metadataFacts(metadata) : [],
        diff: hunks && ifFits(() => renderDiff({ hunks, language, applied: true })),
        text: ifFits(() =>
          renderCode(text, {
            language,
            wraps: true,
            fold: FOLD,
            highlight: isLatest ? markup.highlight : undefined,
          }),
        ),
      };
    });
}
