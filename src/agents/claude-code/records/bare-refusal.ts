// Early releases of 2.0 record a refusal as an error that holds only what the user typed. No field
// tells it from a command's own error, so it is known by sounding like a person and not a program.

/** By 2.0.37, a refusal says that it is one. */
const EARLY_VERSION = /^2\.0\.(?:[12]?\d|3[0-6])$/;
const CONVERSATIONAL = [
  /^(?:no[,.!]|(?:no$|nope|wait|stop|actually|hmm+|oh|ok|okay|yes|just|use|skip|not yet)\b)/i,
  /\b(?:I|we|let['’]?s|don['’]?t|instead|rather|(?:can|could|would) you)\b/i,
  /\bplease\b/,
  /^Please .*[^.]$/,
  /\?$/,
];
const FROM_PROGRAM = [
  /^(?:<|\[|Exit code |Command )/,
  // Such as "fatal: …", "src/a.ts:12: …" or "npm ERR! …".
  /^\S+(?: \S+)?:\s|\bERR!|\bE[A-Z]{4,}\b/,
  /\b(?:not found|no such|denied|did you mean|I\/O)\b/i,
  // Several lines, as a tool prints them.
  /\n.*\n|\n\s|\t/,
];

/** Whether an error's text, as it was recorded, is really the user's reason for refusing. */
export function isBareRefusal(text: string, version = ''): boolean {
  if (!EARLY_VERSION.test(version)) return false;
  const words = text.trim();
  if (FROM_PROGRAM.some((sign) => sign.test(words))) return false;
  return CONVERSATIONAL.some((sign) => sign.test(words));
}
