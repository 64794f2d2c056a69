import { spawnSync } from 'node:child_process';

interface Streams {
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
}

// The other screen, no cursor, no wrapping at the margin, and mouse reports in their unambiguous form.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[2J';
const LEAVE = '\x1b[0m\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l';
const FATAL_SIGNALS = { SIGTERM: 143, SIGHUP: 129 };

/** The terminal, taken over. It is given back however the process ends. */
export class Screen {
  readonly streams: Streams;
  #drawn: string[] = [];
  #isEntered = false;

  constructor(streams: Streams) {
    this.streams = streams;
    process.on('exit', () => this.leave());
    for (const [signal, code] of Object.entries(FATAL_SIGNALS))
      process.on(signal, () => process.exit(code));
    streams.stdout.on('resize', () => (this.#drawn = []));
  }

  get size(): { width: number; height: number } {
    return { width: this.streams.stdout.columns || 80, height: this.streams.stdout.rows || 24 };
  }

  enter(message = ''): void {
    this.#isEntered = true;
    this.#drawn = [];
    this.streams.stdin.setRawMode(true).resume();
    this.streams.stdout.write(`${ENTER}\x1b[H${message}`);
  }

  leave(): void {
    if (!this.#isEntered) return;
    this.#isEntered = false;
    this.streams.stdout.write(LEAVE);
    this.streams.stdin.setRawMode(false).pause();
  }

  /** Writes only the rows that differ from those on the screen. */
  draw(rows: string[]): void {
    if (!this.#isEntered) return;
    this.streams.stdout.write(
      rows
        .map((row, index) => (row === this.#drawn[index] ? '' : `\x1b[${index + 1}H${row}`))
        .join(''),
    );
    this.#drawn = rows;
  }

  /** Asks the terminal itself to copy, which works over SSH too. */
  copy(text: string): void {
    this.streams.stdout.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  }

  /** Lends the terminal to a command of the user's, such as their editor. False when it failed. */
  lend(command: string, file: string): boolean {
    this.leave();
    // The path goes through the environment, so that the shell never reads it as syntax.
    const argument = process.platform === 'win32' ? '"%SCROLLBACK_FILE%"' : '"$SCROLLBACK_FILE"';
    const { status } = spawnSync(`${command} ${argument}`, {
      shell: true,
      stdio: 'inherit',
      env: { ...process.env, SCROLLBACK_FILE: file },
    });
    this.enter();
    return status === 0;
  }
}
