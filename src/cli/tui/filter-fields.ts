import type { Filter } from '../../catalog/queries/select.ts';
import { listTags } from '../../model/tags.ts';

// The product's filters, as they are shown and typed.

export type FilterName = keyof Filter;

interface FilterField {
  label: string;
  kind: 'text' | 'list' | 'amount' | 'switch';
  hint: string;
}

/** In the order of the filter panel. */
export const FILTER_FIELDS: Record<FilterName, FilterField> = {
  since: { label: 'Since', kind: 'text', hint: '2026-06-09, last-week or 7d' },
  until: { label: 'Until', kind: 'text', hint: '2026-06-09, last-week or 7d' },
  project: { label: 'Project', kind: 'list', hint: 'names or paths, with commas' },
  agent: { label: 'Agent', kind: 'list', hint: 'ids such as codex, with commas' },
  model: { label: 'Model', kind: 'text', hint: 'part of its name' },
  branch: { label: 'Branch', kind: 'text', hint: 'a git branch' },
  tool: { label: 'Tool', kind: 'text', hint: 'one that was called' },
  tag: { label: 'Tag', kind: 'list', hint: 'all of them, with commas' },
  starred: { label: 'Starred', kind: 'switch', hint: 'only starred sessions' },
  errors: { label: 'Errors', kind: 'switch', hint: 'only with a failed call' },
  minTokens: { label: 'Min tokens', kind: 'amount', hint: '50k or 2M' },
  maxTokens: { label: 'Max tokens', kind: 'amount', hint: '50k or 2M' },
  session: { label: 'Session', kind: 'list', hint: 'starts of ids, with commas' },
  excludeProject: { label: 'Not project', kind: 'list', hint: 'names or paths, with commas' },
  excludeSession: { label: 'Not session', kind: 'list', hint: 'starts of ids, with commas' },
};

export const FILTER_NAMES = Object.keys(FILTER_FIELDS) as FilterName[];

/** Empty for a filter that is not set. */
export function valueText(value: Filter[FilterName]): string {
  if (Array.isArray(value)) return listTags(value);
  if (typeof value === 'boolean') return value ? 'yes' : '';
  return String(value ?? '');
}

/** Reads a list as `valueText` writes it: `reef, "tides, old"` has two members. */
export function parseList(text: string): string[] | undefined {
  const members = [...text.matchAll(/\s*"([^"]*)"\s*(?=,|$)|[^,]+/g)]
    .map(([whole, quoted]) => (quoted ?? whole).trim())
    .filter(Boolean);
  return members.length > 0 ? members : undefined;
}

/** Such as `[since 7d] [starred]`. */
export function describeFilter(filter: Filter): string {
  const badges = FILTER_NAMES.flatMap((name) => {
    const { label, kind } = FILTER_FIELDS[name];
    const value = valueText(filter[name]);
    if (value === '') return [];
    return kind === 'switch' ? `[${label.toLowerCase()}]` : `[${label.toLowerCase()} ${value}]`;
  });
  return badges.join(' ');
}
