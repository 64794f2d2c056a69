import type { Filter } from '../../../catalog/queries/select.ts';
import { type Role, ROLES } from '../../../model/session.ts';
import type { Browser } from '../browser.ts';
import { FILTER_FIELDS, type FilterName, parseList, valueText } from '../filter-fields.ts';
import type { Preset } from '../presets.ts';
import type { Actions } from './command.ts';

// The changes to the filter that the keys and the filter panel share.

export function setFilter(browser: Browser, name: FilterName, value: Filter[FilterName]): void {
  browser.applyFilter({ ...browser.filter, [name]: value });
}

/** Flips a switch, and asks for the value of any other filter. */
export function editFilter(browser: Browser, name: FilterName, actions: Actions): void {
  const { label, kind, hint } = FILTER_FIELDS[name];
  if (kind === 'switch') {
    setFilter(browser, name, browser.filter[name] ? undefined : true);
    return;
  }
  const parse = (text: string): Filter[FilterName] => {
    if (text === '') return undefined;
    if (kind === 'list') return parseList(text);
    return kind === 'amount' ? actions.parseAmount(text) : text;
  };
  browser.field = {
    label: `${label} (${hint})`,
    text: valueText(browser.filter[name]),
    onDone: (text) => setFilter(browser, name, parse(text.trim())),
  };
}

export function showRole({ display, conversation }: Browser, role: Role | undefined): void {
  display.role = role;
  conversation?.refold();
}

/** Goes through the roles one by one. After the last, all are shown again. */
export function showNextRole(browser: Browser): void {
  const { role } = browser.display;
  showRole(browser, ROLES[role ? ROLES.indexOf(role) + 1 : 0]);
}

/** Replaces every filter. */
export function usePreset(browser: Browser, { filter, role }: Omit<Preset, 'name'>): void {
  browser.applyFilter(filter);
  showRole(browser, role);
}
