import { appendFileSync } from 'node:fs';
import { terminalText } from '../../base/ansi.ts';
import { formatNumber } from '../../base/format.ts';
import { LOG_LEVELS } from '../../config/choices.ts';
import type { Config } from '../../config/schema.ts';
import type { Notice, Progress } from '../../model/input.ts';
import type { Effects } from './effects.ts';

type Level = (typeof LOG_LEVELS)[number];

const BAR_WIDTH = 24;
const REDRAW_MS = 80;
const SHOWN_NOTICES = 8;

export function describeNotice({ path, line, message }: Notice): string {
  return `${path}${line === undefined ? '' : `:${line}`}: ${message}`;
}

/** Everything that is not data goes to standard error. */
export class Log {
  readonly #effects: Effects;
  readonly #config: Config['log'];
  #drawnAt = 0;

  constructor(effects: Effects, config: Config['log']) {
    [this.#effects, this.#config] = [effects, config];
  }

  shows(level: Level): boolean {
    return LOG_LEVELS.indexOf(level) <= LOG_LEVELS.indexOf(this.#config.level);
  }

  say(level: Level, message: string): void {
    const text = terminalText(message);
    if (this.#config.file)
      appendFileSync(
        this.#config.file,
        `${new Date(this.#effects.now()).toISOString()} ${level} ${text}\n`,
      );
    this.clearProgress();
    if (this.shows(level))
      this.#effects.stderr.write(`${level === 'warn' ? 'warning: ' : ''}${text}\n`);
  }

  notices(notices: readonly Notice[]): void {
    notices.forEach((notice, position) =>
      this.say(position < SHOWN_NOTICES ? 'warn' : 'debug', describeNotice(notice)),
    );
    if (notices.length > SHOWN_NOTICES && !this.shows('debug'))
      this.say('warn', `and ${notices.length - SHOWN_NOTICES} more, which --verbose lists`);
  }

  readonly progress: Progress = (stage, done, total) => {
    const { stderr, machine } = this.#effects;
    if (
      !stderr.isTTY ||
      machine.env.TERM === 'dumb' ||
      !this.shows('info') ||
      performance.now() - this.#drawnAt < REDRAW_MS
    )
      return;
    const filled = Math.round((BAR_WIDTH * done) / total);
    stderr.write(
      `\r${stage.padEnd(10)}${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${formatNumber(done)}/${formatNumber(total)}\x1b[K`,
    );
    this.#drawnAt = performance.now();
  };

  clearProgress(): void {
    if (this.#drawnAt > 0) this.#effects.stderr.write('\r\x1b[K');
    this.#drawnAt = 0;
  }
}
