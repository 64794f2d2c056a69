import { formatCost, plural } from '../../base/format.ts';
import { isUsageUnknown, type SessionSummary } from '../../model/summary.ts';
import { listTags } from '../../model/tags.ts';
import { modelName } from '../../session/model-names.ts';
import { restoreCommand } from '../../session/resume.ts';
import type { Browser } from './browser.ts';
import { type InputField, keyNames, type Overlay } from './dialogs.ts';
import { describeFilter } from './filter-fields.ts';
import { span, type StyledLine, wrap } from './spans.ts';

/** A message may name a long path, and what to do about it comes last. */
const MESSAGE_ROWS = 4;

function factsOf(summary: SessionSummary, isActive: boolean): string {
  const { project, tags, archivedOnly, models, counts, costUsd, unpriced } = summary;
  const facts = [
    isActive ? 'active' : '',
    project.name,
    summary.agent.name,
    summary.host ?? '',
    listTags(tags),
    archivedOnly ? `archive only${restoreCommand(summary) ? ' (Ctrl+R restores it)' : ''}` : '',
    modelName(models[0] ?? ''),
    plural(counts.calls, 'call'),
    plural(counts.errors, 'error'),
    isUsageUnknown(summary) ? '' : formatCost(costUsd, unpriced),
  ];
  return facts.filter(Boolean).join(' · ');
}

function sessionStatus(browser: Browser): StyledLine {
  const { selection, display, filter, sessions } = browser;
  const badges = [
    selection.size > 0 ? `[${selection.size} selected]` : '',
    display.role ? `[only ${display.role}]` : '',
    describeFilter(filter),
  ];
  const summary = sessions.current?.summary;
  return [
    span(' ? help  q quit  ', 'muted'),
    ...badges.filter(Boolean).map((badge) => span(`${badge} `, 'warning')),
    span(summary ? factsOf(summary, browser.isActive(summary)) : ''),
  ];
}

function overlayStatus({ choices }: Overlay): StyledLine {
  const hints = choices.flatMap(({ keys = [], title }) => [
    span(` ${keyNames(keys.slice(0, 1))} `, 'accent'),
    span(`${title} `),
  ]);
  return [...hints, span(' Esc ', 'accent'), span('close')];
}

/** It wraps, so that the end of what is being typed stays in view. */
function fieldRows({ label, text }: InputField, message: string, width: number): StyledLine[] {
  const cursor = { text: ' ', marked: true };
  const line = [span(` ${label}: `, 'accent'), span(text), cursor];
  if (message) line.push(span(`  ${message}`, 'warning'));
  return wrap(line, width).slice(-MESSAGE_ROWS);
}

/** The bottom of the screen. It is one row, unless a field or a message needs more. */
export function statusRows(browser: Browser, width: number): StyledLine[] {
  const { field, message, overlay } = browser;
  if (field) return fieldRows(field, message, width);
  if (message) return wrap([span(` ${message}`, 'warning')], width).slice(0, MESSAGE_ROWS);
  return [overlay ? overlayStatus(overlay) : sessionStatus(browser)];
}
