import { errorMessage, ExitCode, UserError } from '../../base/errors.ts';
import type { Browser, InputField } from './browser.ts';
import { type Actions, COMMANDS } from './commands.ts';
import { drawBrowser, layoutOf } from './draw.ts';
import { parseInput, type TerminalInput } from './input.ts';
import type { Screen } from './screen.ts';

const WHEEL_LINES = 3;
/** A session is read only once the choice has rested this long, so that moving through the list never waits. */
const SETTLE_MS = 60;

function type(browser: Browser, field: InputField, key: string): unknown {
  if (key === 'Enter' || key === 'Escape') {
    browser.field = undefined;
    return key === 'Enter' ? field.onDone(field.text) : field.onCancel?.();
  }
  if (key === 'Up' || key === 'Down') return field.choices?.move(key === 'Up' ? -1 : 1);
  if (key === 'Backspace') field.text = field.text.replace(/.$/u, '');
  else if (/^.$/u.test(key)) field.text += key;
  return field.onChange?.(field.text);
}

function point(
  browser: Browser,
  { mouse, x, y }: Extract<TerminalInput, { mouse: string }>,
  width: number,
): void {
  const { panel = browser.focus } =
    layoutOf(browser, width).findLast((place) => place.x <= x) ?? {};
  if (mouse !== 'click')
    return browser
      .panel(panel)
      ?.move((mouse === 'up' ? -1 : 1) * (panel === 'Conversation' ? WHEEL_LINES : 1), true);
  browser.focus = panel;
  if (y > 0) browser.panel(panel)?.click(y - 1);
}

function handle(browser: Browser, input: TerminalInput, screen: Screen, actions: Actions): unknown {
  const wasHelping = browser.showsHelp;
  [browser.message, browser.showsHelp] = ['', false];
  if ('mouse' in input) {
    point(browser, input, screen.size.width);
    return;
  }
  if (input.key === 'Ctrl+C') return process.exit(ExitCode.Interrupted);
  if (browser.field) return type(browser, browser.field, input.key);
  if (wasHelping) return undefined;
  if (browser.focus === 'Conversation') browser.load();
  return COMMANDS.find(({ keys }) => keys.includes(input.key))?.run(browser, actions);
}

/** Connects the keyboard and mouse to the browser. Gives the function that draws it. */
export function control(browser: Browser, screen: Screen, actions: Actions): () => void {
  let loading: NodeJS.Timeout | undefined;
  const draw = (): void => {
    screen.draw(drawBrowser(browser, screen.size));
    clearTimeout(loading);
    if (browser.isLoaded) return;
    loading = setTimeout(
      () => attempt(() => browser.load()),
      browser.isLoading ? 0 : SETTLE_MS,
    ).unref();
  };
  const tell = (result: unknown): void => {
    if (typeof result === 'string') browser.message = result;
  };
  const complain = (error: unknown): void =>
    tell(error instanceof UserError ? `${error.message} ${error.hint}` : errorMessage(error));
  const attempt = (action: () => unknown, draws = true): void => {
    try {
      const result = action();
      if (result instanceof Promise) void result.then(tell, complain).then(draw);
      else tell(result);
    } catch (error) {
      complain(error);
    }
    if (draws) draw();
  };

  screen.streams.stdin.setEncoding('utf8').on('data', (data: string) => {
    for (const input of parseInput(data)) {
      const project = browser.projects.current;
      attempt(() => handle(browser, input, screen, actions), false);
      if (browser.projects.current !== project) browser.listSessions();
    }
    draw();
  });
  screen.streams.stdout.on('resize', draw);
  return draw;
}
