import type { CallView } from '../model/call-view.ts';

/** A word with which a program is only asked about itself. */
export const ASKS_FOR_HELP = /^(?:--help|-h|--version)$/;

/** The command that a call ran, if it ran one. */
export function commandOf({ parts }: CallView): string | undefined {
  const command = parts.find(({ role }) => role === 'command');
  return command && 'text' in command ? command.text : undefined;
}
