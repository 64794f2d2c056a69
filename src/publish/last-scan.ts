import { gunzipSync } from 'node:zlib';
import { stripAnsi } from '../base/ansi.ts';
import { DATA_RECEIVER, readDataScript } from '../base/data-script.ts';
import { ExitCode, UserError } from '../base/errors.ts';
import { asObject, isJsonObject, tryParseJson } from '../base/json.ts';
import type { Policy } from '../redact/policy.ts';
import { Redactor } from '../redact/redactor.ts';
import { credentials } from '../redact/rules/credentials.ts';
import { privateKeys } from '../redact/rules/private-keys.ts';
import { providerTokens } from '../redact/rules/providers.ts';
import { SEARCH_ENGINE } from '../search/index-format.ts';
import { createDeferredRenderer, type DeferredParts } from '../site/markup/deferred.ts';

const ENTITIES = new Map(
  Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", '#34': '"', '#38': '&' }),
);
/** These run on within a line, so a secret that Markdown had cut in two is whole again on the page. */
const INLINE_TAG = /<\/?(?:a|b|bdi|code|em|mark|s|span|strong)\b[^>]*>/g;

const renderDeferred = createDeferredRenderer();

function decoded(markup: string): string {
  return markup.replace(/&(#?\w+);/g, (entity, name: string) => ENTITIES.get(name) ?? entity);
}

/** What a reader sees of some HTML, followed by the addresses that it links to. */
function visibleText(markup: string): string {
  const marked = markup
    .replace(/<(script|style)>[^]*?<\/\1>/g, '')
    .replace(/<span class="redacted">redacted: ([\w-]+)<\/span>/g, '⟦redacted:$1⟧');
  const addresses = [...marked.matchAll(/ (?:href|title)="(?!data:)([^"]*)"/g)].map(
    ([, value]) => value,
  );
  // The cells of a row are spans too, and must not run together.
  const lines = marked
    .replace(/<\/(?:b|span)><(?=span>|span class="[a-z]{2}|b>)/g, '\n<')
    .replace(INLINE_TAG, '')
    .replace(/<[^>]*>/g, '\n');
  return decoded([lines, ...addresses].join('\n'));
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) || isJsonObject(value) ? Object.values(value).flatMap(stringsIn) : [];
}

function indexTexts(encoded: string): string[] {
  const content = gunzipSync(Buffer.from(encoded, 'base64')).toString();
  return stringsIn(tryParseJson(content.slice(content.indexOf('{'))));
}

/** The texts in one file of a site, with HTML and the search index decoded, and side scripts rendered too. */
export function textsOfFile(path: string, bytes: Buffer): string[] {
  if (path.startsWith('assets/') || path === SEARCH_ENGINE || !/\.(?:html|js|json|md)$/.test(path))
    return [];
  const text = bytes.toString();
  if (path.endsWith('.html')) return [visibleText(text)];
  if (!text.startsWith(DATA_RECEIVER))
    return path.endsWith('.json') ? stringsIn(tryParseJson(text)) : [text];
  const value = readDataScript(text);
  if (path.startsWith('search/')) {
    if (typeof value !== 'string') return stringsIn(value);
    return path.endsWith('.pf_fragment.js') ? indexTexts(value) : [];
  }
  const { parts = [] } = asObject(value) as Partial<DeferredParts>;
  return [
    ...stringsIn(value).map(stripAnsi),
    ...parts.map((part) => visibleText(renderDeferred(part))),
  ];
}

/** The kinds of secret in a finished file. Whatever redaction did, this looks at what would really be published. */
export function secretsInFile(path: string, bytes: Buffer, policy: Policy): string[] {
  const redactor = new Redactor({ ...policy, patterns: [], words: [] });
  // Previews are joined into one line and the index is cut, so an assignment can no longer be told from prose there.
  const joined = !path.startsWith('sessions/') && path.includes('/');
  return textsOfFile(path, bytes).flatMap((text) => {
    const findings = joined
      ? [...providerTokens(text), ...privateKeys(text), ...credentials(text)]
      : redactor.secretsIn(text);
    const isExempt = (value: string): boolean => /⟦|…/.test(value) || policy.allow.includes(value);
    // A preview may cut a harmless value short, so that it no longer looks like a placeholder.
    return findings
      .filter(({ start, end }) => !isExempt(text.slice(start, end)) && text.charAt(end) !== '…')
      .map(({ kind }) => kind);
  });
}

export function leakError(leaks: readonly { path: string; kind: string }[]): UserError {
  const places = [...new Set(leaks.map(({ path, kind }) => `  ${kind} in ${path}`))];
  return new UserError(
    `The last scan found what looks like a secret, so nothing was kept:\n${places.slice(0, 10).join('\n')}`,
    {
      hint: 'Look at that page in a private build. Then add the value to redact.words in the config, or to redact.allow if it is harmless, or leave the session out with --exclude-session.',
      exitCode: ExitCode.Data,
    },
  );
}
