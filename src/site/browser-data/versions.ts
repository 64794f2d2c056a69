/** A text, as what stands between the start and the end that it shares with the one before. */
interface Difference {
  sharedStart: number;
  middle: string;
  sharedEnd: number;
}

/** A file's whole versions, oldest first. Most differ by one edit, so only that is stored. */
export interface ShownVersions {
  language?: string;
  /** One that is not text has no difference. */
  versions: { name: string; timestamp?: string; difference?: Difference }[];
}

export function differenceFrom(previous: string, text: string): Difference {
  const shorter = Math.min(previous.length, text.length);
  let sharedStart = 0;
  while (sharedStart < shorter && previous[sharedStart] === text[sharedStart]) sharedStart += 1;
  let sharedEnd = 0;
  const mayShareMore = (): boolean => sharedStart + sharedEnd < shorter;
  while (mayShareMore() && previous.at(-1 - sharedEnd) === text.at(-1 - sharedEnd)) sharedEnd += 1;
  // Whole lines are kept, so that no character is cut in two.
  sharedStart = text.slice(0, sharedStart).lastIndexOf('\n') + 1;
  const lineEnd = text.indexOf('\n', text.length - sharedEnd);
  const end = lineEnd < 0 ? text.length : lineEnd;
  return { sharedStart, middle: text.slice(sharedStart, end), sharedEnd: text.length - end };
}

export function textsOf({ versions }: ShownVersions): (string | undefined)[] {
  let text = '';
  return versions.map(({ difference }) => {
    if (!difference) return undefined;
    const { sharedStart, middle, sharedEnd } = difference;
    text = text.slice(0, sharedStart) + middle + text.slice(text.length - sharedEnd);
    return text;
  });
}
