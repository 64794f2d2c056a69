import { List } from './list.ts';
import type { PanelContent } from './panel.ts';
import { span } from './spans.ts';

// What takes the keys for a while: a field at the bottom, or an overlay in place of the panels.

/** Something that can be done. A text that `run` gives is shown in the status line. */
export interface Choice {
  title: string;
  /** As `parseInput` names them. */
  keys?: string[];
  run: () => unknown;
}

/** A line being typed, perhaps with choices above it. */
export interface InputField {
  label: string;
  text: string;
  onChange?: (text: string) => void;
  /** It may give a message for the status line, as a command does. */
  onDone: (text: string) => unknown;
  onCancel?: () => void;
  choices?: List<Choice>;
}

/** The keys that move work in its content, and Escape closes it. */
export interface Overlay {
  title: () => string;
  content: PanelContent;
  /** Its own keys, which the status line lists. */
  choices: Choice[];
}

export function keyNames(keys: readonly string[] = []): string {
  return keys.map((key) => (key === ' ' ? 'Space' : key)).join(', ');
}

/** A field that offers some choices, and narrows them by what is typed. */
export function menu(label: string, all: readonly Choice[]): InputField {
  const choices = new List<Choice>(
    ({ title }) => title,
    ({ title, keys }) => [[span(` ${title}  `), span(keyNames(keys), 'muted')]],
  );
  const onChange = (text: string): void => {
    const wanted = text.toLowerCase();
    choices.fill(all.filter(({ title }) => title.toLowerCase().includes(wanted)));
    choices.toStart();
  };
  onChange('');
  return { label, text: '', choices, onChange, onDone: () => choices.current?.run() };
}
