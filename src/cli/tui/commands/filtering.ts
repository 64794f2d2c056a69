import type { Browser } from '../browser.ts';
import { menu } from '../dialogs.ts';
import type { FilterName } from '../filter-fields.ts';
import { type Actions, command, type Run } from './command.ts';
import { editFilter, setFilter, showNextRole, usePreset } from './edit-filter.ts';
import { openFilterPanel } from './filter-panel.ts';

function edit(name: FilterName): Run {
  return (browser, actions) => editFilter(browser, name, actions);
}

/** Goes through the archive's agents one by one. After the last, all are shown again. */
function showNextAgent(browser: Browser): void {
  const ids = browser.catalog?.agents.map(({ id }) => id) ?? [];
  const next = ids[ids.indexOf(browser.filter.agent?.at(-1) ?? '') + 1];
  setFilter(browser, 'agent', next === undefined ? undefined : [next]);
}

function choosePreset(browser: Browser, { presets }: Actions): string {
  const choices = presets.list().map((preset) => ({
    title: preset.name,
    run: () => usePreset(browser, preset),
  }));
  if (choices.length === 0) return 'There are no presets. Press F, set some filters, and press s.';
  browser.field = menu('Preset', choices);
  return '';
}

export const FILTERING = [
  command('Filter panel', ['F'], openFilterPanel),
  command('Use a preset', ['p'], choosePreset),
  command('Filter by type of message', ['f'], showNextRole),
  command('Filter from a date', ['d'], edit('since')),
  command('Filter up to a date', ['D'], edit('until')),
  command('Filter by agent', ['a'], showNextAgent),
  command('Filter by model', ['m'], edit('model')),
  command('Filter by tag', ['#'], edit('tag')),
  command('Only starred, or all', ['*'], edit('starred')),
];
