/** `url` is from the site's root. Outputs without links show the text alone. */
export type Cell = string | { text: string; url?: string };

export interface Table {
  /** A heading that ends in ">" marks a column of figures, which is aligned to the right. */
  headings: string[];
  rows: Cell[][];
}

export function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.text;
}

export function columnsOf({ headings }: Table): { label: string; numeric: boolean }[] {
  return headings.map((heading) => ({
    label: heading.replace(/>$/, ''),
    numeric: heading.endsWith('>'),
  }));
}
