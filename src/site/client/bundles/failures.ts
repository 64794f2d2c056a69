import { plural } from '../../../base/format.ts';
import { epochMs } from '../../../base/time.ts';
import type { ListedCorrection, ListedFailure } from '../../browser-data/failure-list.ts';
import { CORRECTIONS_FILE, FAILURES_FILE } from '../../browser-data/session-list.ts';
import {
  renderCorrectionRows,
  renderFailureGroups,
  renderFailureRows,
} from '../../markup/failure-rows.ts';
import { required } from '../dom.ts';
import { holdsWords, showRows } from '../result-list.ts';
import { loadScript } from '../site-data.ts';
import { bindFormToUrl, fillSelect, withinDates } from '../url-form.ts';

const form = required('#filters', HTMLFormElement);

/** `exact` names the fields that a control of the same name must equal. */
function filtered<Row extends ListedFailure | ListedCorrection>(
  rows: readonly Row[],
  values: URLSearchParams,
  exact: (keyof Row & string)[],
  textsOf: (row: Row) => string[],
): Row[] {
  const [holds, within] = [holdsWords(values.get('text')), withinDates(values)];
  const equals = (row: Row): boolean =>
    exact.every((name) => !values.has(name) || row[name] === values.get(name));
  return rows.filter(
    (row) => equals(row) && within(epochMs(row.timestamp)) && holds(...textsOf(row)),
  );
}

async function load<Row extends ListedFailure | ListedCorrection>(file: string): Promise<Row[]> {
  const rows = await loadScript<Row[]>(file);
  fillSelect(
    form,
    'project',
    new Map(rows.map(({ project, projectName }) => [project, projectName])),
  );
  return rows;
}

async function listFailures(): Promise<void> {
  const failures = await load<ListedFailure>(FAILURES_FILE);
  fillSelect(form, 'tool', new Map(failures.map(({ tool }) => [tool, tool])));
  bindFormToUrl(form, (values) => {
    const shown = filtered(failures, values, ['project', 'tool', 'cause', 'pattern'], (one) => [
      one.target,
      one.message,
      one.prompt,
    ]);
    required('#groups', HTMLElement).innerHTML = renderFailureGroups(shown, values);
    showRows(shown, plural(shown.length, 'failure'), (rows) => renderFailureRows(rows, ''));
  });
}

async function listCorrections(): Promise<void> {
  const corrections = await load<ListedCorrection>(CORRECTIONS_FILE);
  bindFormToUrl(form, (values) => {
    const shown = filtered(corrections, values, ['project', 'kind'], (one) => [
      one.about,
      one.words,
    ]);
    showRows(shown, plural(shown.length, 'correction'), (rows) => renderCorrectionRows(rows, ''));
  });
}

void (form.dataset.list === 'failures' ? listFailures() : listCorrections());
