import { DAY_MS, epochMs, HOUR_MS, MINUTE_MS, wallClock } from '../../base/time.ts';
import type { Settings } from '../../config/settings.ts';
import type { Context } from './context.ts';

/** A missing time is blank. */
type Clock = (time: string | undefined) => string;

/** The largest first. */
const AGE_UNITS: [name: Intl.RelativeTimeFormatUnit, ms: number][] = [
  ['year', 365 * DAY_MS],
  ['month', 30 * DAY_MS],
  ['week', 7 * DAY_MS],
  ['day', DAY_MS],
  ['hour', HOUR_MS],
  ['minute', MINUTE_MS],
];

/** Formats times in the configured zone. */
export function localClock({ time_zone: zone }: Settings): Clock {
  const clock = wallClock(zone);
  return (time) => (time === undefined ? '' : clock(time));
}

function relativeClock(now: number): Clock {
  const format = new Intl.RelativeTimeFormat('en');
  return (time) => {
    if (time === undefined) return '';
    const ahead = epochMs(time) - now;
    const unit = AGE_UNITS.find(([, ms]) => Math.abs(ahead) >= ms);
    if (!unit) return 'just now';
    const [name, ms] = unit;
    return format.format(Math.trunc(ahead / ms), name);
  };
}

/** Formats times as the user asked: as dates, or as ages. */
export function chosenClock({ settings, now }: Pick<Context, 'settings' | 'now'>): Clock {
  return settings.relative_times ? relativeClock(now()) : localClock(settings);
}
