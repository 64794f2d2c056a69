import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

interface Streams {
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
}

const SIGNAL_DELAY_MS = 1000;

/** In cells. */
export interface Size {
  width: number;
  height: number;
}

const ENTER = [
  '\x1b[?1049h', // Switch to the alternate screen.
  '\x1b[?25l', // Hide the cursor.
  '\x1b[?7l', // Do not wrap at the margin.
  '\x1b[2J', // Clear the screen.
].join('');
/** Report clicks and drags, in the form that works at any width. */
const REPORT_MOUSE = '\x1b[?1000h\x1b[?1002h\x1b[?1006h';
/** Resets the colours, and undoes each of those modes. */
const LEAVE = '\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l';
/** With the exit code of each. Left to themselves, they end the process without an `exit` event. */
const FATAL_SIGNALS = { SIGTERM: 143, SIGHUP: 129 };

/** The terminal, taken over. It is given back however the process ends. */
export class Screen {
  readonly streams: Streams;
  #drawn: string[] = [];
  #isEntered = false;
  #mouseModes = '';

  constructor(streams: Streams) {
    this.streams = streams;
    process.on('exit', () => this.leave());
    for (const [signal, code] of Object.entries(FATAL_SIGNALS)) {
      process.on(signal, () => process.exit(code));
    }
    streams.stdout.on('resize', () => {
      this.#drawn = [];
    });
  }

  get size(): Size {
    return { width: this.streams.stdout.columns || 80, height: this.streams.stdout.rows || 24 };
  }

  enter(message = ''): void {
    this.#isEntered = true;
    this.#drawn = [];
    this.streams.stdin.setRawMode(true).resume();
    this.streams.stdout.write(`${ENTER}${this.#mouseModes}\x1b[H${message}`);
  }

  reportMouse(): void {
    this.#mouseModes = REPORT_MOUSE;
    this.streams.stdout.write(REPORT_MOUSE);
  }

  leave(): void {
    if (!this.#isEntered) return;
    this.#isEntered = false;
    this.streams.stdout.write(LEAVE);
    this.streams.stdin.setRawMode(false).pause();
  }

  /** Writes only the rows that have changed, which spares a slow connection most of the bytes. */
  draw(rows: string[]): void {
    if (!this.#isEntered) return;
    const updates = rows.map((row, index) => {
      const moveToRow = `\x1b[${index + 1}H`;
      return row === this.#drawn[index] ? '' : moveToRow + row;
    });
    this.streams.stdout.write(updates.join(''));
    this.#drawn = rows;
  }

  /** Asks the terminal itself to copy, which works over SSH too. */
  copy(text: string): void {
    const encoded = Buffer.from(text).toString('base64');
    this.streams.stdout.write(`\x1b]52;c;${encoded}\x07`);
  }

  /** Gives the terminal back for the time of some work that prints. */
  async whileLeft<Result>(work: () => Promise<Result>): Promise<Result> {
    this.leave();
    try {
      return await work();
    } finally {
      this.enter();
    }
  }

  /** Lends the terminal to a program, such as an editor or an agent. Gives its exit code. */
  async lend(program: string, words: string[], options: SpawnOptions): Promise<number | null> {
    // Ctrl+C reaches both processes, and is meant only for the other.
    const listeners = process.listeners('SIGINT');
    let ignore = (): void => undefined;
    const interrupted = new Promise<void>((resolve) => {
      ignore = resolve;
    });
    process.on('SIGINT', ignore);
    for (const listener of listeners) process.off('SIGINT', listener);
    try {
      return await this.whileLeft(async () => {
        const child = spawn(program, words, { ...options, stdio: 'inherit' });
        await once(child, 'exit');
        // This process may learn of the other's end before it gets its own signal.
        if (child.signalCode === 'SIGINT') {
          await Promise.race([interrupted, sleep(SIGNAL_DELAY_MS)]);
        }
        return child.exitCode;
      });
    } finally {
      for (const listener of listeners) process.on('SIGINT', listener);
      process.off('SIGINT', ignore);
    }
  }
}
