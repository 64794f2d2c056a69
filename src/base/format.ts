// Figures as people read them, the same in pages, the browser and the terminal.

/** `toLocaleString` would load `Intl`, which adds about a sixth to the time of a quick command. */
export function formatNumber(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

function regularPlural(noun: string): string {
  return noun.endsWith('ch') ? `${noun}es` : `${noun}s`;
}

export function plural(count: number, noun: string, nouns = regularPlural(noun)): string {
  const word = count === 1 ? noun : nouns;
  return `${formatNumber(count)} ${word}`;
}

export function formatChanges({ added, removed }: { added: number; removed: number }): string {
  return `+${formatNumber(added)} −${formatNumber(removed)}`;
}

export function formatPercent(part: number, whole: number): string {
  if (whole === 0) return '–';
  const percent = (100 * part) / whole;
  return `${percent.toFixed(1)}%`;
}

/** Each unit is a thousand of the one before it. */
function scaled(value: number, units: readonly string[]): string {
  let unit = 0;
  let amount = value;
  // From 999.95 on, the amount would be rounded to 1000.0.
  while (amount >= 999.95 && unit < units.length - 1) {
    amount /= 1000;
    unit += 1;
  }
  const figure = unit === 0 ? String(amount) : amount.toFixed(1);
  return figure + (units[unit] ?? '');
}

export function formatTokens(count: number): string {
  return scaled(count, ['', 'k', 'M', 'B']);
}

export function formatBytes(bytes: number): string {
  return scaled(bytes, [' B', ' kB', ' MB', ' GB']);
}

export function formatDuration(ms: number): string {
  if (ms < 9_950) return `${(ms / 1000).toFixed(1)} s`;
  if (ms < 59_500) return `${Math.round(ms / 1000)} s`;
  const minutes = Math.round(ms / 60_000);
  if (minutes < 60) return `${minutes} min`;
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.round(hours / 24)} days`;
  return minutes % 60 === 0 ? `${hours} h` : `${hours} h ${minutes % 60} min`;
}

function formatDollars(usd: number): string {
  const totalCents = Math.round(usd * 100);
  if (totalCents === 0 && usd > 0) return '<$0.01';
  const dollars = formatNumber(Math.floor(totalCents / 100));
  const cents = String(totalCents % 100).padStart(2, '0');
  return `$${dollars}.${cents}`;
}

/** `unpriced` says that some of the usage was of a model with no price. That is not free. */
export function formatCost(usd: number, unpriced = false): string {
  if (!unpriced) return formatDollars(usd);
  return usd === 0 ? 'unpriced' : `${formatDollars(usd)}+`;
}
