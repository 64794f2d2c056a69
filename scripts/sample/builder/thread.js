import { hexFrom, uuidFrom } from './ids.js';

/** @typedef {Record<string, unknown>} Fields */

/**
 * @typedef {object} ThreadOptions
 * @property {string} [id] The session's id. By default a UUID derived from its name.
 * @property {string} [cwd] `/home/dev/project` by default.
 * @property {string} [start] When the clock starts. `2026-03-02T09:00:00Z` by default.
 * @property {string} [model] `claude-sonnet-4-6` by default.
 * @property {string} [branch] `main` by default.
 * @property {string} [version] Of Claude Code.
 * @property {Fields} [fields] Added to every record that `line` makes, such as `entrypoint`.
 * @property {Fields} [usage] Of every response. By default it is estimated from the text so far.
 */

/** @typedef {{ id: string, stop_reason: string, usage: { output_tokens: number } }} Response */

const SYSTEM_PROMPT_TOKENS = 16_400;
const CHARACTERS_PER_TOKEN = 3.2;
const TOKENS_PER_SECOND = 55;

/** @param {unknown} value @returns {number} */
const tokensIn = (value) => Math.ceil(JSON.stringify(value).length / CHARACTERS_PER_TOKEN);

/** The lines of one file: their ids, parents, clock and token counts. */
export class Thread {
  /** @type {(Fields | string)[]} */
  lines = [];
  /** The uuid that the next record takes as its parent. @type {string | null} */
  last = null;
  #name;
  #now;
  #count = 0;
  #cachedTokens = 0;
  #freshTokens = SYSTEM_PROMPT_TOKENS;
  /** The response that further blocks are added to. @type {Response | undefined} */
  #response;

  /** @param {string} name Seeds every id. @param {ThreadOptions} options */
  constructor(name, options) {
    this.#name = name;
    this.#now = Date.parse(options.start ?? '2026-03-02T09:00:00Z');
    this.id = options.id ?? uuidFrom(name);
    this.options = {
      cwd: '/home/dev/project',
      model: 'claude-sonnet-4-6',
      branch: 'main',
      version: '2.1.232',
      ...options,
    };
  }

  /** @returns {string} */
  get now() {
    return new Date(this.#now).toISOString();
  }

  /** @returns {number} The size of the model's context. */
  get contextTokens() {
    return this.#cachedTokens + this.#freshTokens;
  }

  /** @param {string} prefix @param {number} [length] @returns {string} */
  nextId(prefix, length = 24) {
    const seed = `${this.#name}/${this.#count}`;
    this.#count += 1;
    return prefix + hexFrom(seed, length);
  }

  /** @param {number} seconds @returns {this} */
  wait(seconds) {
    this.#now += Math.round(seconds * 1000);
    return this;
  }

  /**
   * Changes the model, branch, folder or usage from here on.
   * @param {ThreadOptions} options
   * @returns {this}
   */
  set(options) {
    Object.assign(this.options, options);
    return this;
  }

  /**
   * Appends a record, or a line of any text, just as given.
   * @param {Fields | string} line
   * @returns {this}
   */
  raw(line) {
    this.lines.push(line);
    return this;
  }

  /**
   * Appends a record that continues the last one. `fields` overrides anything.
   * @param {string} type
   * @param {Fields} fields
   * @returns {this}
   */
  line(type, fields) {
    const { cwd, version, branch, fields: common } = this.options;
    const uuid = typeof fields.uuid === 'string' ? fields.uuid : uuidFrom(this.nextId(''));
    const parentUuid = this.last;
    this.last = uuid;
    return this.raw({
      parentUuid,
      isSidechain: false,
      userType: 'external',
      entrypoint: 'cli',
      cwd,
      sessionId: this.id,
      version,
      gitBranch: branch,
      type,
      uuid,
      timestamp: this.now,
      ...common,
      ...fields,
    });
  }

  /**
   * A record of role `user`, which ends the open response.
   * @param {unknown} content
   * @param {Fields} [fields]
   * @returns {this}
   */
  user(content, fields = {}) {
    this.#response = undefined;
    this.#freshTokens += tokensIn(content);
    return this.line('user', { message: { role: 'user', content }, ...fields });
  }

  /**
   * Adds one block to the open response, or starts one.
   * @param {Fields} block
   * @param {Fields} [fields]
   * @returns {this}
   */
  block(block, fields = {}) {
    this.#response ??= this.#startResponse();
    const response = this.#response;
    const tokens = tokensIn(block);
    if (!this.options.usage) response.usage.output_tokens += tokens;
    if (block.type === 'tool_use') response.stop_reason = 'tool_use';
    this.#freshTokens += tokens;
    const message = {
      ...response,
      type: 'message',
      role: 'assistant',
      model: this.options.model,
      content: [block],
    };
    const requestId = response.id.replace('msg_', 'req_');
    return this.wait(1 + tokens / TOKENS_PER_SECOND).line('assistant', {
      message,
      requestId,
      ...fields,
    });
  }

  /** Empties the model's context, as a compaction does. @returns {this} */
  forgetContext() {
    this.#cachedTokens = 0;
    this.#freshTokens = SYSTEM_PROMPT_TOKENS;
    return this;
  }

  /** @returns {string} The file's content. */
  toString() {
    return this.lines
      .map((line) => (typeof line === 'string' ? line : JSON.stringify(line)))
      .map((text) => `${text}\n`)
      .join('');
  }

  /** @returns {Response} */
  #startResponse() {
    const estimate = {
      input_tokens: 3,
      cache_creation_input_tokens: this.#freshTokens,
      cache_read_input_tokens: this.#cachedTokens,
    };
    const usage = { output_tokens: 0, ...(this.options.usage ?? estimate) };
    this.#cachedTokens += this.#freshTokens;
    this.#freshTokens = 0;
    return { id: this.nextId('msg_01', 22), stop_reason: 'end_turn', usage };
  }
}
