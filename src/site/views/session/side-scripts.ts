import { LengthBatches } from '../../../base/collections.ts';
import { dataScript, jsonScript } from '../../../base/data-script.ts';
import { shortHash } from '../../../base/hash.ts';
import type { Part } from '../../../model/parts.ts';
import { shownPieces } from '../../markup/parts.ts';
import { html, type SafeHtml } from '../../markup/safe-html.ts';

const SCRIPT_LENGTH = 150_000;

/** It is named by its content, so that a page which refreshes in place never meets a stale one. */
export type SideScript = [name: string, content: Buffer];

function named(script: string): SideScript {
  const content = Buffer.from(script);
  return [`data-${shortHash(content)}.js`, content];
}

export function sideScript(value: unknown): SideScript {
  return named(dataScript(value));
}

/** Collects the bulky parts of one page, as scripts that each hold `DeferredParts`. */
export class SideScripts {
  readonly #parts = new LengthBatches<string>(SCRIPT_LENGTH);

  /** Gives the placeholder that stands for a part. */
  defer(part: Part): SafeHtml {
    const placeholders = shownPieces(part).map((piece) => {
      const json = JSON.stringify(piece);
      const [script, position] = this.#parts.add(json, json.length);
      return html`<div data-load="${script} ${position}"></div>`;
    });
    return html`${placeholders}`;
  }

  get files(): SideScript[] {
    return this.#parts.batches.map((parts) => named(jsonScript(`{"parts":[${parts.join()}]}`)));
  }
}
