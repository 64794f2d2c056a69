import { plural } from '../../../base/format.ts';
import { cleanLabel } from '../../../model/tags.ts';
import type { Browser } from '../browser.ts';
import { menu } from '../dialogs.ts';
import {
  describeFilter,
  FILTER_FIELDS,
  FILTER_NAMES,
  type FilterName,
  valueText,
} from '../filter-fields.ts';
import { List } from '../list.ts';
import type { Preset } from '../presets.ts';
import { span, type StyledLine } from '../spans.ts';
import type { Actions } from './command.ts';
import { editFilter, setFilter, showNextRole, showRole, usePreset } from './edit-filter.ts';

/** A filter or a preset. */
interface Row {
  label: string;
  value: () => string;
  /** Shown while there is no value. */
  hint: string;
  change: () => unknown;
  clear: () => unknown;
}

const LABEL_WIDTH = 16;

function rowLine({ label, value, hint }: Row): StyledLine {
  const text = value();
  const name = span(` ${label.padEnd(LABEL_WIDTH)} `);
  return [name, text ? span(text, 'warning') : span(`– ${hint}`, 'muted')];
}

function filterRow(browser: Browser, name: FilterName, actions: Actions): Row {
  return {
    ...FILTER_FIELDS[name],
    value: () => valueText(browser.filter[name]),
    change: () => editFilter(browser, name, actions),
    clear: () => setFilter(browser, name, undefined),
  };
}

function roleRow(browser: Browser): Row {
  return {
    label: 'Messages',
    hint: 'only one type of message',
    value: () => browser.display.role ?? '',
    change: () => showNextRole(browser),
    clear: () => showRole(browser, undefined),
  };
}

function describePreset({ filter, role }: Preset): string {
  return [describeFilter(filter), role && `[only ${role}]`].filter(Boolean).join(' ');
}

/** Every filter with its value, and below them the presets. A change takes effect at once. */
export function openFilterPanel(browser: Browser, actions: Actions): void {
  const { presets } = actions;
  const filterRows = FILTER_NAMES.map((name) => filterRow(browser, name, actions));
  const ownRows = [...filterRows, roleRow(browser)];
  const list = new List<Row>(
    ({ label }) => label,
    (row) => [rowLine(row)],
  );

  function listRows(): void {
    list.fill([...ownRows, ...presets.list().map(presetRow)]);
  }

  function presetRow(preset: Preset): Row {
    const remove = (): Promise<void> => presets.remove(preset.name).then(listRows);
    return {
      label: `Preset: ${preset.name}`,
      hint: 'no filters',
      value: () => describePreset(preset),
      change: () => usePreset(browser, preset),
      clear: () => {
        browser.field = menu('Delete the preset?', [
          { title: `Delete “${preset.name}”`, run: remove },
        ]);
      },
    };
  }

  async function save(name: string): Promise<string> {
    await presets.save({ name, filter: browser.filter, role: browser.display.role });
    listRows();
    return `Saved the preset “${name}”.`;
  }

  function saveAs(text: string): string | Promise<string> {
    const name = cleanLabel(text);
    if (name === '') return 'A preset needs a name.';
    if (!presets.list().some((preset) => preset.name === name)) return save(name);
    browser.field = menu(`“${name}” exists already`, [{ title: 'Replace', run: () => save(name) }]);
    return '';
  }

  function askForName(): void {
    browser.field = { label: 'Name of the preset', text: '', onDone: saveAs };
  }

  browser.overlay = {
    title: () => `Filters · ${plural(browser.count, 'session')}`,
    content: list,
    choices: [
      { title: 'change or use', keys: ['Enter', ' '], run: () => list.current?.change() },
      { title: 'clear', keys: ['x', 'Backspace'], run: () => list.current?.clear() },
      { title: 'clear all', keys: ['X'], run: () => usePreset(browser, { filter: {} }) },
      { title: 'save as a preset', keys: ['s'], run: askForName },
    ],
  };
  // The filters come first, so that they work even when the presets cannot be read.
  list.fill(ownRows);
  listRows();
}
