/** One simple command of a shell script, such as `git add -A`. */
export interface ShellStep {
  /** Without their quotes. A word that is `"$(cat <<EOF …)"` is the text of that document. */
  words: string[];
  /** The same words with their quotes. A document in one is shown as `…`. */
  written: string[];
  /** It reads what the step before it prints. */
  isPiped: boolean;
  /** The here-document that it reads. */
  input?: string;
}

/** Captures the word that ends it, the rest of the line that begins it, and its text. */
const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*['"\\]?(\w+)['"]?([^\n]*)\n([^]*?)^[ \t]*\1(?=[)"\s]|$)/gm;
/** PowerShell's string of several lines. */
const HERE_STRING = /@(['"])\r?\n([^]*?)\r?\n\1@/g;
/** Stands in the script for a document that was taken out of it. */
const DOCUMENT_MARK = /\0(\d+)\0/;
const QUOTATION = String.raw`"(?:[^"\\]|\\[^])*"|'[^']*'`;
const WORD = String.raw`(?:${QUOTATION}|\$\([^()]*\)|\\[^]|[<>]&|[^\s"'\\;&|()])+`;
const TOKEN = new RegExp(String.raw`#[^\n]*|(&&|\|\||[;&|()\n])|\\\n|(${WORD})`, 'g');
const QUOTED = /"((?:[^"\\]|\\[^])*)"|'([^']*)'|\\([^])/g;

function unquoted(word: string): string {
  return word.replace(
    QUOTED,
    (_match, double?: string, single?: string, escaped?: string) =>
      double?.replace(/\\(["\\$`])/g, '$1') ?? single ?? escaped ?? '',
  );
}

/** Splits a script into its commands. Nothing is expanded, and quoted text is never a command. */
export function shellSteps(script: string): ShellStep[] {
  // Documents are taken out first, because their quotes need not balance.
  const documents: string[] = [];
  const mark = (text: string): string => `\0${documents.push(text) - 1}\0`;
  const bare = script
    .replace(HERE_STRING, (_match, _quote, text: string) => `"${mark(text)}"`)
    .replace(HERE_DOCUMENT, (_match, _end, rest: string, text: string) => ` ${mark(text)}${rest}`);

  let step: ShellStep = { words: [], written: [], isPiped: false };
  const steps = [step];
  for (const [, operator, word] of bare.matchAll(TOKEN)) {
    if (operator) {
      step = { words: [], written: [], isPiped: operator === '|' };
      steps.push(step);
    } else if (word) {
      const document = documents[Number(DOCUMENT_MARK.exec(word)?.[1])];
      if (word.startsWith('\0')) {
        step.input = document;
      } else {
        step.words.push(document ?? unquoted(word));
        step.written.push(word.replace(DOCUMENT_MARK, '…'));
      }
    }
  }
  return steps.filter(({ words }) => words.length > 0);
}
