import { formatCost, plural } from '../../base/format.ts';
import { modelName } from '../../session/model-names.ts';
import { type Browser, type Panel, PANELS } from './browser.ts';
import { COMMANDS, keyNames } from './commands.ts';
import { render, span, type StyledLine } from './spans.ts';

export interface Size {
  width: number;
  height: number;
}

const THREE_PANELS_WIDTH = 100;
const PALETTE_ROWS = 10;
const HELP_COLUMN = 46;

/** Where each panel that is shown begins, and how wide it is. A narrow terminal shows one at a time. */
export function layoutOf(
  { focus }: Browser,
  width: number,
): { panel: Panel; x: number; width: number }[] {
  if (width < THREE_PANELS_WIDTH) return [{ panel: focus, x: 0, width }];
  const [projects, sessions] = [
    Math.min(28, Math.round(width * 0.17)),
    Math.min(52, Math.round(width * 0.28)),
  ];
  const widths = [projects, sessions, width - projects - sessions - 2];
  const starts = [0, projects + 1, projects + sessions + 2];
  return PANELS.map((panel, index) => ({
    panel,
    x: starts[index] ?? 0,
    width: widths[index] ?? 0,
  }));
}

function panelRows(browser: Browser, panel: Panel, { width, height }: Size): string[] {
  const { theme, focus, sessions, isLoaded, catalog } = browser;
  const isWaiting = !catalog || (panel === 'Conversation' && !isLoaded);
  const { lines, row } = (!isWaiting && browser.panel(panel)?.visible(width, height - 1)) || {
    lines: [],
    row: -1,
  };
  const shown =
    lines.length > 0 ? lines : [[span(isWaiting ? ' Loading…' : ' Nothing to show.', 'muted')]];
  const title = panel === 'Conversation' ? (sessions.current?.title ?? panel) : panel;
  const showsCursor = panel === focus || panel !== 'Conversation';
  return [
    render(
      [span(`${panel === focus ? '▸' : ' '}${title}`, panel === focus ? 'accent' : 'muted', true)],
      width,
      theme,
      'bar',
    ),
    ...Array.from({ length: height - 1 }, (_, index) =>
      render(shown[index] ?? [], width, theme, index === row && showsCursor ? 'chosen' : 'page'),
    ),
  ];
}

function helpRows({ theme }: Browser, { width, height }: Size): string[] {
  const columns = Math.max(
    1,
    Math.min(Math.ceil(COMMANDS.length / height), Math.floor(width / (HELP_COLUMN - 8))),
  );
  const perColumn = Math.ceil(COMMANDS.length / columns);
  const columnWidth = Math.min(HELP_COLUMN, Math.floor(width / columns));
  const cell = (index: number, row: number): string => {
    const command = row < perColumn ? COMMANDS[index] : undefined;
    return render(
      command
        ? [
            span(
              ` ${keyNames(command.keys.slice(0, columnWidth < HELP_COLUMN ? 1 : 2)).padEnd(columnWidth - 29)} `,
              'accent',
            ),
            span(command.title),
          ]
        : [],
      columnWidth,
      theme,
    );
  };
  const margin = render([], width - columns * columnWidth, theme);
  return Array.from(
    { length: height },
    (_, row) =>
      Array.from({ length: columns }, (_cell, column) => cell(column * perColumn + row, row)).join(
        '',
      ) + margin,
  );
}

function statusLine({ field, message, sessions, filter, display }: Browser): StyledLine {
  if (field)
    return [
      span(` ${field.label}: `, 'accent'),
      span(field.text),
      { text: ' ', marked: true },
      span(`  ${message}`, 'warning'),
    ];
  if (message) return [span(` ${message}`, 'warning')];
  const { summary } = sessions.current ?? {};
  const facts = summary
    ? [
        summary.project.name,
        modelName(summary.models[0] ?? ''),
        plural(summary.counts.calls, 'call'),
        plural(summary.counts.errors, 'error'),
        formatCost(summary.costUsd, summary.unpriced),
      ]
    : [];
  const filters = Object.entries({
    only: display.role,
    since: filter.since,
    until: filter.until,
    model: filter.model,
  }).flatMap(([name, value]) => (value ? `[${name} ${value}] ` : []));
  return [
    span(' ? help  q quit  ', 'muted'),
    span(filters.join(''), 'warning'),
    span(facts.filter(Boolean).join(' · ')),
  ];
}

/** Every row of the screen. */
export function drawBrowser(browser: Browser, { width, height }: Size): string[] {
  const { theme, field } = browser;
  const body = { width, height: Math.max(2, height - 1) };
  const columns = layoutOf(browser, width).map((place) =>
    panelRows(browser, place.panel, { ...body, width: place.width }),
  );
  const divider = render([span('│', 'muted')], 1, theme);
  const rows = browser.showsHelp
    ? helpRows(browser, body)
    : Array.from({ length: body.height }, (_, row) =>
        columns.map((column) => column[row]).join(divider),
      );
  const { lines = [], row } =
    field?.choices?.visible(width, Math.min(PALETTE_ROWS, body.height)) ?? {};
  rows.splice(
    rows.length - lines.length,
    lines.length,
    ...lines.map((line, index) => render(line, width, theme, index === row ? 'chosen' : 'page')),
  );
  return [...rows, render(statusLine(browser), width, theme, 'bar')].slice(0, height);
}
