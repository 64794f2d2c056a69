import { html, type SafeHtml } from '../../markup/safe-html.ts';
import { dataScript } from '../../model/data-script.ts';
import { shortHash } from '../../model/hash.ts';

const CHUNK_LENGTH = 400_000;

/** Names come from the content, so a page that refreshes in place never meets a stale script. */
export function sideScript(value: unknown): [name: string, script: string] {
  const script = dataScript(value);
  return [`data-${shortHash(script)}.js`, script];
}

/** Collects the bulky parts of one page, which the browser loads when they are opened. */
export class SideScripts {
  readonly #chunks: SafeHtml[][] = [];
  #length = Infinity;

  /** Gives the placeholder that stands for some HTML. */
  defer(markup: SafeHtml): SafeHtml {
    if (this.#length > CHUNK_LENGTH) {
      this.#chunks.push([]);
      this.#length = 0;
    }
    this.#length += markup.length;
    const position = (this.#chunks.at(-1)?.push(markup) ?? 0) - 1;
    return html`<div data-load="${this.#chunks.length - 1} ${position}"></div>`;
  }

  files(): [name: string, script: string][] {
    return this.#chunks.map(sideScript);
  }
}
