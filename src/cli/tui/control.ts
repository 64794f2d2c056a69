import { isCacheDamage } from '../../base/cache-files.ts';
import { errorMessage, ExitCode, UserError } from '../../base/errors.ts';
import { MINUTE_MS } from '../../base/time.ts';
import type { Browser } from './browser.ts';
import type { Actions } from './commands/command.ts';
import { drawBrowser } from './draw.ts';
import { parseInput, type TerminalInput } from './input.ts';
import { handleKey } from './keyboard.ts';
import { handleMouse } from './mouse.ts';
import type { Screen } from './screen.ts';

/** A session is read once the choice has rested this long, so that moving on never waits for it. */
const SETTLE_MS = 60;

/** Gives what the command gave, which may be a message. */
function handle(browser: Browser, input: TerminalInput, actions: Actions): unknown {
  browser.message = '';
  if ('key' in input) {
    if (input.key === 'Ctrl+C') process.exit(ExitCode.Interrupted);
    return handleKey(browser, input.key, actions);
  }
  handleMouse(browser, input, actions.size().width);
  return undefined;
}

/** Connects the keyboard and mouse to the browser. Gives the function that draws it. */
export function control(browser: Browser, screen: Screen, actions: Actions): () => void {
  let loadTimer: NodeJS.Timeout | undefined;
  let hasRecovered = false;

  function draw(): void {
    screen.draw(drawBrowser(browser, screen.size));
    clearTimeout(loadTimer);
    if (browser.isLoaded) return;
    const delay = browser.isLoading ? 0 : SETTLE_MS;
    loadTimer = setTimeout(loadSlice, delay).unref();
  }

  function loadSlice(): void {
    attempt(() => browser.load());
    draw();
  }

  function showResult(result: unknown): void {
    if (typeof result === 'string') browser.message = result;
  }

  function showError(error: unknown): void {
    const isUserError = error instanceof UserError;
    browser.message = isUserError ? `${error.message} ${error.hint}` : errorMessage(error);
    // `forget` has emptied the cache. One attempt for each key keeps a lasting fault from looping.
    if (!isCacheDamage(error) || hasRecovered) return;
    hasRecovered = true;
    attempt(() => actions.refresh());
  }

  /** Runs an action, and puts its message or its error in the status line. */
  function attempt(action: () => unknown): void {
    try {
      const result = action();
      if (result instanceof Promise) void result.then(showResult, showError).then(draw);
      else showResult(result);
    } catch (error) {
      showError(error);
    }
  }

  const { stdin, stdout } = screen.streams;
  stdin.setEncoding('utf8');
  stdin.on('data', (data: string) => {
    hasRecovered = false;
    for (const input of parseInput(data)) {
      const project = browser.projects.current;
      attempt(() => handle(browser, input, actions));
      if (browser.projects.current !== project) browser.listSessions();
    }
    draw();
  });
  stdout.on('resize', draw);
  // A session stops being active as time passes.
  setInterval(draw, MINUTE_MS).unref();
  return draw;
}
