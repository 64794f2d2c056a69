import { shortHash } from '../../base/hash.ts';
import type { JsonObject } from '../../base/json.ts';
import { isoTime } from '../../base/time.ts';
import type { WholeRecord } from '../../model/input.ts';

/** Makes transcript lines from messages read out of plain text, which has no ids or dates of its own. */
export class TextMessages {
  /** Added to every line from here on. */
  readonly facts: JsonObject = {};
  #last = '';

  /** `/export` begins a file's name with the date, and sometimes the time. */
  constructor(name: string) {
    const [, day, time = '120000'] = /(\d{4}-\d\d-\d\d)(?:-(\d{6}))?[^\\/]*$/.exec(name) ?? [];
    this.facts.timestamp = day && isoTime(`${day}T${time.replace(/(..)(..)/, '$1:$2:')}Z`);
  }

  /** Each uuid follows from all the text before it, so a later, longer export of one session repeats nothing. */
  record(line: number, role: 'user' | 'assistant', content: string | JsonObject[]): WholeRecord {
    const parentUuid = this.#last || undefined;
    this.#last = shortHash(this.#last, role, JSON.stringify(content));
    return {
      line,
      value: {
        ...this.facts,
        type: role,
        uuid: this.#last,
        parentUuid,
        message: { role, content },
      },
    };
  }
}
