import { Thread } from './thread.js';

/** @import { Fields, ThreadOptions } from './thread.js' */

/**
 * @typedef {object} Call
 * @property {string} name
 * @property {unknown} input
 * @property {string | Fields[]} [result] What the model saw. Without it the call has no answer.
 * @property {unknown} [toolUseResult]
 * @property {boolean} [error]
 * @property {string} [id]
 * @property {number} [seconds] How long the call took.
 * @property {Fields} [fields] Added to the result's record.
 */

/** @typedef {Omit<Call, 'name' | 'input' | 'result'>} CallOptions */

/**
 * @typedef {object} AgentOptions
 * @property {string} description
 * @property {string} prompt
 * @property {string} [type] `general-purpose` by default.
 * @property {string} [model]
 * @property {string} [id]
 * @property {boolean} [background] The call returns at once; `agentFinished` delivers the report.
 */

const REFUSAL =
  "The user doesn't want to proceed with this tool use. The tool use was rejected " +
  '(eg. if it was a file edit, the new_string was NOT written to the file).';

/** Writes an invented session, a step at a time, in the form that Claude Code 2.1 records. */
export class Transcript extends Thread {
  /** The id of the latest tool call. */
  lastCall = '';
  /** The uuids of the prompts so far. @type {string[]} */
  prompts = [];
  /**
   * Subagents and other files of the session's own folder, by relative path.
   * @type {Map<string, string | Thread>}
   */
  sideFiles = new Map();
  #answer = '';
  /** @type {(string | null)[]} */
  #promptParents = [];
  /** @type {Map<string, { agentId: string, callId: string, answer: string }>} */
  #background = new Map();

  /** @param {string | Fields[]} content @param {Fields} [fields] @returns {this} */
  prompt(content, fields = {}) {
    this.#promptParents.push(this.last);
    this.wait(this.last === null ? 0 : 20).user(content, fields);
    this.prompts.push(String(this.last));
    return this;
  }

  /** @param {string} text @param {Fields} [fields] @returns {this} */
  reply(text, fields) {
    this.#answer = text;
    return this.block({ type: 'text', text }, fields);
  }

  /** @param {string} thinking @param {Fields} [fields] @returns {this} */
  thinking(thinking, fields) {
    return this.block({ type: 'thinking', thinking, signature: this.nextId('', 48) }, fields);
  }

  /**
   * @param {string} name
   * @param {unknown} input
   * @param {Call['result']} [result]
   * @param {CallOptions} [options]
   * @returns {this}
   */
  call(name, input, result, options) {
    return this.parallel({ name, input, result, ...options });
  }

  /**
   * A call that failed.
   * @param {string} name
   * @param {unknown} input
   * @param {string} message
   * @param {CallOptions} [options]
   * @returns {this}
   */
  error(name, input, message, options) {
    return this.call(name, input, message, {
      error: true,
      toolUseResult: `Error: ${message}`,
      ...options,
    });
  }

  /**
   * A call that the user turned down.
   * @param {string} name
   * @param {unknown} input
   * @param {string} [feedback]
   * @returns {this}
   */
  refused(name, input, feedback) {
    const advice = feedback
      ? `To tell you how to proceed, the user said:\n${feedback}`
      : 'STOP what you are doing.';
    return this.error(name, input, `${REFUSAL} ${advice}`, { seconds: 25 });
  }

  /**
   * Several calls in one response. Each result is a child of its own call.
   * @param {...Call} calls
   * @returns {this}
   */
  parallel(...calls) {
    const started = calls.map((call) => this.#start(call));
    for (const call of started) this.#finish(call);
    return this;
  }

  /**
   * Runs a subagent, whose last reply is its report.
   * @param {AgentOptions} options
   * @param {(agent: Transcript) => unknown} work
   * @returns {this}
   */
  subagent({ description, prompt, type = 'general-purpose', model, id, background }, work) {
    const input = { description, prompt, subagent_type: type, run_in_background: background };
    const call = this.#start({ name: 'Agent', input });
    const agentId = id ?? this.nextId('a', 16);
    const fields = { ...this.options.fields, isSidechain: true, agentId };
    const options = {
      ...this.options,
      id: this.id,
      start: this.now,
      model: model ?? this.options.model,
      fields,
    };
    const agent = new Transcript(`${this.id}/${agentId}`, options);
    const meta = {
      agentType: type,
      description,
      toolUseId: call.id,
      parentAgentId: this.options.fields?.agentId,
    };
    agent.sideFiles = this.sideFiles;
    this.sideFiles.set(`subagents/agent-${agentId}.jsonl`, agent);
    this.sideFiles.set(`subagents/agent-${agentId}.meta.json`, JSON.stringify(meta));
    work(agent.prompt(prompt));

    if (background) {
      this.#background.set(description, { agentId, callId: call.id, answer: agent.#answer });
      const toolUseResult = {
        status: 'async_launched',
        isAsync: true,
        agentId,
        description,
        prompt,
      };
      return this.#finish({
        ...call,
        result: `Async agent launched successfully.\nagentId: ${agentId}`,
        toolUseResult,
      });
    }
    const totalDurationMs = Date.parse(agent.now) - Date.parse(this.now);
    const content = [{ type: 'text', text: agent.#answer }];
    const toolUseResult = { status: 'completed', agentId, prompt, content, totalDurationMs };
    return this.#finish({
      ...call,
      result: content,
      toolUseResult,
      seconds: totalDurationMs / 1000,
    });
  }

  /** Delivers the report of a background subagent. @param {string} description @returns {this} */
  agentFinished(description) {
    const agent = this.#background.get(description);
    if (!agent) throw new Error(`No background subagent is described as "${description}".`);
    const text = [
      '<task-notification>',
      `<task-id>${agent.agentId}</task-id>`,
      `<tool-use-id>${agent.callId}</tool-use-id>`,
      '<status>completed</status>',
      `<summary>Agent "${description}" completed</summary>`,
      `<result>${agent.answer}</result>`,
      '</task-notification>',
    ].join('\n');
    return this.user(text, { origin: { kind: 'task-notification' } });
  }

  /**
   * A slash command, with what it printed or the prompt that it expands to.
   * @param {string} name Without the slash.
   * @param {{ args?: string, output?: string, expansion?: string }} [options]
   * @returns {this}
   */
  command(name, { args = '', output, expansion } = {}) {
    const tags = [
      `<command-name>/${name}</command-name>`,
      `<command-message>${name}</command-message>`,
      `<command-args>${args}</command-args>`,
    ];
    this.prompt(tags.join('\n'));
    if (expansion !== undefined) this.user([{ type: 'text', text: expansion }], { isMeta: true });
    if (output !== undefined) this.user(`<local-command-stdout>${output}</local-command-stdout>`);
    return this;
  }

  /**
   * A command typed after `!`.
   * @param {string} command
   * @param {string} stdout
   * @param {string} [stderr]
   * @returns {this}
   */
  shell(command, stdout, stderr = '') {
    this.prompt(`<bash-input>${command}</bash-input>`).wait(0.4);
    return this.user(`<bash-stdout>${stdout}</bash-stdout><bash-stderr>${stderr}</bash-stderr>`);
  }

  /** A prompt typed while Claude was working. @param {string} prompt @returns {this} */
  queued(prompt) {
    return this.attachment('queued_command', { prompt, commandMode: 'prompt' });
  }

  /** @returns {this} */
  interrupt() {
    return this.wait(3).user([{ type: 'text', text: '[Request interrupted by user]' }]);
  }

  /** @param {string} summary @param {{ trigger?: 'auto' | 'manual' }} [options] @returns {this} */
  compact(summary, { trigger = 'auto' } = {}) {
    const preTokens = this.contextTokens;
    this.forgetContext();
    const compactMetadata = { trigger, preTokens, postTokens: this.contextTokens };
    const boundary = {
      parentUuid: null,
      logicalParentUuid: this.last,
      content: 'Conversation compacted',
    };
    this.wait(35).system('compact_boundary', { ...boundary, compactMetadata });
    const opening =
      'This session is being continued from a previous conversation that ran out of context.';
    return this.user(`${opening}\n\n${summary}`, {
      isCompactSummary: true,
      isVisibleInTranscriptOnly: true,
    });
  }

  /**
   * Abandons the latest prompts: the next record branches off before them.
   * @param {number} [prompts]
   * @returns {this}
   */
  rewind(prompts = 1) {
    const [parentOfEarliest = null] = this.#promptParents.splice(-prompts);
    this.last = parentOfEarliest;
    return this;
  }

  /** @param {string} subtype @param {Fields} [fields] @returns {this} */
  system(subtype, fields = {}) {
    return this.line('system', { subtype, level: 'info', ...fields });
  }

  /** @param {string} type @param {Fields} [fields] @returns {this} */
  attachment(type, fields = {}) {
    return this.line('attachment', { attachment: { type, ...fields } });
  }

  /** @param {string} title @param {{ custom?: boolean }} [options] @returns {this} */
  title(title, { custom = false } = {}) {
    const record = custom
      ? { type: 'custom-title', customTitle: title }
      : { type: 'ai-title', aiTitle: title };
    return this.raw({ ...record, sessionId: this.id });
  }

  /**
   * A new session that begins with a copy of this one.
   * @param {string} name
   * @param {ThreadOptions} [options]
   * @returns {Transcript}
   */
  fork(name, options = {}) {
    const fork = new Transcript(name, {
      ...this.options,
      id: undefined,
      start: this.now,
      ...options,
    });
    for (const line of this.lines) {
      if (typeof line === 'string' || !line.uuid) continue;
      fork.raw({
        ...line,
        sessionId: fork.id,
        forkedFrom: { sessionId: this.id, messageUuid: line.uuid },
      });
    }
    fork.last = this.last;
    return fork;
  }

  /** @returns {string} The transcript's path inside a Claude directory. */
  get path() {
    const first = this.lines.find((line) => typeof line !== 'string' && line.cwd);
    const cwd = typeof first === 'object' ? String(first.cwd) : this.options.cwd;
    const folder = cwd.replace(/[^A-Za-z0-9]/g, '-');
    return `projects/${folder}/${this.id}.jsonl`;
  }

  /**
   * @returns {Record<string, string>} Its files, by their paths inside a Claude directory.
   */
  files() {
    const folder = this.path.replace(/\.jsonl$/, '');
    const files = { [this.path]: this.toString() };
    for (const [path, content] of this.sideFiles) files[`${folder}/${path}`] = content.toString();
    return files;
  }

  /** @param {Call} call @returns {Call & { id: string, uuid: string | null }} */
  #start(call) {
    const id = call.id ?? this.nextId('toolu_01', 22);
    this.lastCall = id;
    this.block({ type: 'tool_use', id, name: call.name, input: call.input });
    return { ...call, id, uuid: this.last };
  }

  /** @param {Call & { id: string, uuid: string | null }} call @returns {this} */
  #finish({ id, uuid, result, error, toolUseResult, seconds = 0.2, fields }) {
    if (result === undefined) return this;
    const block = { type: 'tool_result', tool_use_id: id, content: result, is_error: error };
    return this.wait(seconds).user([block], {
      parentUuid: uuid,
      sourceToolAssistantUUID: uuid,
      toolUseResult,
      ...fields,
    });
  }
}

/**
 * @param {string} [name] Seeds every id, so sessions that are read together need different names.
 * @param {ThreadOptions} [options]
 * @returns {Transcript}
 */
export function transcript(name = 'session', options = {}) {
  return new Transcript(name, options);
}
