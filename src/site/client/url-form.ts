import { all } from './dom.ts';

type Control = HTMLInputElement | HTMLSelectElement;

function isCheckbox(control: Control): control is HTMLInputElement {
  return control instanceof HTMLInputElement && control.type === 'checkbox';
}

/** Keeps a form's values in the address, so that a filtered view can be linked to. Calls `apply` now and on each change. */
export function bindFormToUrl(
  form: HTMLFormElement,
  apply: (values: URLSearchParams) => void,
): void {
  const controls = all<Control>('[name]', form);
  const initial = new URLSearchParams(location.search);
  for (const control of controls) {
    const value = initial.get(control.name);
    control.disabled = false;
    if (value === null) continue;
    // A value that the page no longer offers must filter to nothing, and not be silently dropped.
    if (
      control instanceof HTMLSelectElement &&
      ![...control.options].some((option) => option.value === value)
    )
      control.add(new Option(value));
    if (isCheckbox(control)) control.checked = true;
    else control.value = value;
  }

  const values = (): URLSearchParams =>
    new URLSearchParams(
      controls
        .filter((one) => (isCheckbox(one) ? one.checked : one.value !== ''))
        .map(({ name, value }) => [name, value]),
    );
  const changed = (): void => {
    const query = values().toString();
    history.replaceState(null, '', query ? `?${query}` : location.pathname);
    apply(values());
  };
  form.addEventListener('input', changed);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    changed();
  });
  apply(values());
}

export function fillSelect(
  form: HTMLFormElement,
  name: string,
  options: Iterable<[value: string, label: string]>,
): void {
  const select = form.querySelector<HTMLSelectElement>(`select[name="${name}"]`);
  for (const [value, label] of [...options].sort((a, b) => a[1].localeCompare(b[1])))
    select?.add(new Option(label, value));
}

/** Whether a time or a span meets the form's `since` and `until`, which are days in the reader's zone. */
export function withinDates(values: URLSearchParams): (start: number, end?: number) => boolean {
  const [since, until] = [values.get('since'), values.get('until')];
  const from = since ? new Date(`${since}T00:00`).getTime() : -Infinity;
  const to = until ? new Date(`${until}T23:59:59.999`).getTime() : Infinity;
  return (start, end = start) => end >= from && start <= to;
}
