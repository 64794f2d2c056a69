import type { Browser } from './browser.ts';
import type { Actions } from './commands/command.ts';
import { COMMANDS } from './commands/list.ts';
import { SCROLLING } from './commands/moving.ts';
import type { InputField, Overlay } from './dialogs.ts';

function edited(text: string, key: string): string {
  if (key === 'Backspace') return text.replace(/.$/u, '');
  if (key === 'Ctrl+U') return '';
  const isCharacter = /^.$/u.test(key);
  return isCharacter ? text + key : text;
}

/** What was typed stays when it is refused, so that a slip can be mended. */
function submit(browser: Browser, field: InputField): unknown {
  browser.field = undefined;
  try {
    return field.onDone(field.text);
  } catch (error) {
    if (!field.choices) browser.field = field;
    throw error;
  }
}

function typeInField(browser: Browser, field: InputField, key: string): unknown {
  switch (key) {
    case 'Enter':
      return submit(browser, field);
    case 'Escape':
      browser.field = undefined;
      return field.onCancel?.();
    case 'Up':
      return field.choices?.move(-1);
    case 'Down':
      return field.choices?.move(1);
    default:
      field.text = edited(field.text, key);
      return field.onChange?.(field.text);
  }
}

function pressInOverlay(
  browser: Browser,
  overlay: Overlay,
  key: string,
  actions: Actions,
): unknown {
  const own = overlay.choices.find(({ keys }) => keys?.includes(key));
  if (own) return own.run();
  if (['Escape', 'q', '?'].includes(key)) browser.overlay = undefined;
  return SCROLLING.find(({ keys }) => keys.includes(key))?.run(browser, actions);
}

/** Gives what the command gave, which may be a message. */
export function handleKey(browser: Browser, key: string, actions: Actions): unknown {
  if (browser.field) return typeInField(browser, browser.field, key);
  if (browser.overlay) return pressInOverlay(browser, browser.overlay, key, actions);

  // A key for the conversation cannot wait for the choice of a session to settle.
  if (browser.focus === 'Conversation') browser.load();
  return COMMANDS.find(({ keys }) => keys.includes(key))?.run(browser, actions);
}
