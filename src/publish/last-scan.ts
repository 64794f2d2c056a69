import { gunzipSync } from 'node:zlib';
import { stripAnsi } from '../base/ansi.ts';
import { unique } from '../base/collections.ts';
import { DATA_RECEIVER, readDataScript } from '../base/data-script.ts';
import { ExitCode, UserError } from '../base/errors.ts';
import { asObject, isJsonObject, tryParseJson } from '../base/json.ts';
import type { Policy } from '../redact/policy.ts';
import { Redactor } from '../redact/redactor.ts';
import { credentials } from '../redact/rules/credentials.ts';
import type { Finding } from '../redact/rules/finding.ts';
import { privateKeys } from '../redact/rules/private-keys.ts';
import { providerTokens } from '../redact/rules/providers.ts';
import { SEARCH_ENGINE } from '../search/index-format.ts';
import { createDeferredRenderer, type DeferredParts } from '../site/markup/deferred.ts';
import { visibleText } from './visible-text.ts';

export interface Leak {
  path: string;
  kind: string;
}

const MAX_LISTED_LEAKS = 10;

const renderDeferred = createDeferredRenderer();

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) || isJsonObject(value) ? Object.values(value).flatMap(stringsIn) : [];
}

/** A fragment of Pagefind's index is gzipped JSON after a short signature, held here in base64. */
function fragmentTexts(encoded: string): string[] {
  const content = gunzipSync(Buffer.from(encoded, 'base64')).toString();
  const json = content.slice(content.indexOf('{'));
  return stringsIn(tryParseJson(json));
}

function searchTexts(path: string, value: unknown): string[] {
  if (typeof value !== 'string') return stringsIn(value);
  return path.endsWith('.pf_fragment.js') ? fragmentTexts(value) : [];
}

/** A side script's strings as they are stored, and its parts as the browser will render them. */
function sideScriptTexts(value: unknown): string[] {
  const { parts = [] } = asObject(value) as Partial<DeferredParts>;
  const stored = stringsIn(value).map(stripAnsi);
  const rendered = parts.map((part) => visibleText(renderDeferred(part)));
  return [...stored, ...rendered];
}

/** The texts in one file of a site, decoded as its readers will get them. */
export function textsOfFile(path: string, bytes: Buffer): string[] {
  const isOurCode = path.startsWith('assets/') || path === SEARCH_ENGINE;
  if (isOurCode || !/\.(?:html|js|json|md)$/.test(path)) return [];

  const text = bytes.toString();
  if (path.endsWith('.html')) return [visibleText(text)];
  if (text.startsWith(DATA_RECEIVER)) {
    const value = readDataScript(text);
    return path.startsWith('search/') ? searchTexts(path, value) : sideScriptTexts(value);
  }
  return path.endsWith('.json') ? stringsIn(tryParseJson(text)) : [text];
}

/** The kinds of secret in a finished file. This checks the result, whatever redaction did. */
export function secretsInFile(path: string, bytes: Buffer, policy: Policy): string[] {
  const redactor = new Redactor({ ...policy, patterns: [], words: [] });
  // Previews and the search index join lines and cut them, so that prose can look like an
  // assignment. The rule for assignments is left out there.
  const hasJoinedLines = !path.startsWith('sessions/') && path.includes('/');
  const findingsIn = (text: string): Finding[] =>
    hasJoinedLines
      ? [...providerTokens(text), ...privateKeys(text), ...credentials(text)]
      : redactor.secretsIn(text);

  const isLeak = (text: string, { start, end }: Finding): boolean => {
    const value = text.slice(start, end);
    // A preview may cut a harmless value short, so that it no longer looks like a placeholder.
    const isCut = value.includes('…') || text.charAt(end) === '…';
    const isRedacted = value.includes('⟦');
    return !isCut && !isRedacted && !policy.allow.includes(value);
  };

  return textsOfFile(path, bytes)
    .flatMap((text) => findingsIn(text).filter((finding) => isLeak(text, finding)))
    .map(({ kind }) => kind);
}

export function leakError(leaks: readonly Leak[]): UserError {
  const places = unique(leaks.map(({ path, kind }) => `  ${kind} in ${path}`));
  const list = places.slice(0, MAX_LISTED_LEAKS).join('\n');
  const message = `The last scan found what looks like a secret, so nothing was kept:\n${list}`;
  return new UserError(message, {
    hint:
      'Look at that page in a private build. Then add the value to redact.words in the config, ' +
      'or to redact.allow if it is harmless, or leave the session out with --exclude-session.',
    exitCode: ExitCode.Data,
  });
}
