// Figures as people read them, the same in pages, the browser and the terminal.

export function formatNumber(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(
  count: number,
  noun: string,
  nouns = `${noun}${noun.endsWith('ch') ? 'es' : 's'}`,
): string {
  return `${formatNumber(count)} ${count === 1 ? noun : nouns}`;
}

export function formatChanges({ added, removed }: { added: number; removed: number }): string {
  return `+${formatNumber(added)} −${formatNumber(removed)}`;
}

export function formatPercent(part: number, whole: number): string {
  return whole === 0 ? '–' : `${((100 * part) / whole).toFixed(1)}%`;
}

function scaled(value: number, units: readonly string[]): string {
  let unit = 0;
  let rest = value;
  for (; rest >= 999.95 && unit < units.length - 1; unit++) rest /= 1000;
  return `${unit === 0 ? String(rest) : rest.toFixed(1)}${units[unit] ?? ''}`;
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

/** A model with no price is never shown as free. */
export function formatCost(usd: number, unpriced = false): string {
  if (unpriced && usd === 0) return 'unpriced';
  const cents = Math.round(usd * 100);
  const amount =
    cents === 0 && usd > 0
      ? '<$0.01'
      : `$${formatNumber(Math.floor(cents / 100))}.${String(cents % 100).padStart(2, '0')}`;
  return unpriced ? `${amount}+` : amount;
}
