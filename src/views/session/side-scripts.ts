import { html, type SafeHtml } from '../../markup/safe-html.ts';
import { dataScript } from '../../model/data-script.ts';
import { shortHash } from '../../model/hash.ts';
import type { Part } from '../../model/parts.ts';
import { productStamp } from '../../package-paths.ts';

const CHUNK_LENGTH = 150_000;

/**
 * Its name is a hash of all that it is made from. So a page that refreshes in place never meets a stale script, and one
 * that a site has already need not be made.
 */
export type SideScript = [name: string, make: () => string];

export function sideScript(value: unknown): SideScript {
  const script = dataScript(value);
  return [`data-${shortHash(script)}.js`, () => script];
}

/** Collects the bulky parts of one page, which the browser loads when they are opened. */
export class SideScripts {
  readonly #chunks: { part: Part; hash: string }[][] = [];
  #length = Infinity;

  /** Gives the placeholder that stands for a part. */
  defer(part: Part): SafeHtml {
    if (this.#length > CHUNK_LENGTH) {
      this.#chunks.push([]);
      this.#length = 0;
    }
    const json = JSON.stringify(part);
    this.#length += json.length;
    const position = (this.#chunks.at(-1)?.push({ part, hash: shortHash(json) }) ?? 0) - 1;
    return html`<div data-load="${this.#chunks.length - 1} ${position}"></div>`;
  }

  files(render: (part: Part) => SafeHtml): SideScript[] {
    return this.#chunks.map((chunk) => [
      `data-${shortHash(productStamp(), chunk.map(({ hash }) => hash).join())}.js`,
      () => dataScript(chunk.map(({ part }) => render(part))),
    ]);
  }
}
