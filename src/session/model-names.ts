import { ensure } from '../base/collections.ts';
import { capitalised } from '../base/text.ts';

/** Claude's family and version in either order, as in "opus-4-0" and "4-5-sonnet". */
const FAMILY_FIRST = /^(?<family>opus|sonnet|haiku|fable|mythos)-(?<version>\d(?:[-.]\d)?)$/;
const VERSION_FIRST = /^(?<version>\d(?:[-.]\d)?)-(?<family>opus|sonnet|haiku)$/;

/** Anthropic puts the version first up to 3.7, and last from 4 on. */
function inUsualOrder(name: string): string | undefined {
  const { family, version } = (FAMILY_FIRST.exec(name) ?? VERSION_FIRST.exec(name))?.groups ?? {};
  if (!family || !version) return undefined;
  const number = version.replace('.', '-').replace(/-0$/, '');
  return number.startsWith('3') ? `${number}-${family}` : `${family}-${number}`;
}

function withoutQualifiers(id: string): string {
  const bare = id
    .toLowerCase()
    .replace(/^.*\/(?=gpt-|gemini-)/, '')
    .replace(/\[1m\]$|:(?:thinking|beta)$/, '')
    .replace(/(?:-v\d+)?@(?:default|latest)$/, '')
    .replace(/-v\d+(?::\d+)?$/, '')
    .replace(/(?:-v\d+)?[-@](?:\d{8}|\d{4}-\d\d-\d\d)$/, '');
  const ofClaude = /^(?:.*[./])?claude-(.*)/.exec(bare)?.[1];
  const name = (ofClaude ?? bare.replace(/^anthropic\//, '')).replace(/-latest$/, '');
  return inUsualOrder(name) ?? (ofClaude ? name.replaceAll('.', '-') : bare);
}

/** Every response is priced by this, and there are few models. */
const canonicalById = new Map<string, string>();

/**
 * A model's id without its provider, date, alias and size of context. For example,
 * "us.anthropic.claude-opus-4-1-20250805-v1:0" and "claude-opus-4.1" give "opus-4-1", and
 * "openai/gpt-5.2-2025-12-11" gives "gpt-5.2".
 */
export function canonicalModel(id: string): string {
  return ensure(canonicalById, id, () => withoutQualifiers(id));
}

function claudeName(model: string): string | undefined {
  const words = model.split('-');
  const [family, ...others] = words.filter((word) => !/^\d+$/.test(word));
  if (!family || others.length > 0) return undefined;
  const version = words.filter((word) => word !== family).join('.');
  return `${capitalised(family)} ${version}`.trim();
}

/** "Opus 4.1", "GPT-5.3 Codex" or "Gemini 2.5 Pro". Any other id is kept as it is. */
export function modelName(id: string): string {
  const model = canonicalModel(id);
  if (id.includes('claude-') || inUsualOrder(model)) return claudeName(model) ?? id;
  if (!/^(?:gpt|gemini)-\d/.test(model)) return id;
  // ChatGPT writes "gpt-5-2" for "gpt-5.2".
  const words = model.replace(/^(gpt-\d)-(?=\d(?:-|$))/, '$1.').split('-');
  const name = words.map(capitalised).join(' ');
  return name.replace(/^Gpt /, 'GPT-');
}
