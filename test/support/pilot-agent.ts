import { basename, join } from 'node:path';
import * as z from 'zod';
import { jsonLinesFormat } from '../../src/agents/shared/json-lines.ts';
import { readFile } from '../../src/agents/shared/read-file.ts';
import { readJsonObject } from '../../src/agents/shared/stored.ts';
import { diffTexts } from '../../src/base/diff.ts';
import { MAIN_THREAD } from '../../src/model/session.ts';
import { prompt, toolCall } from '../../src/session/entries/contents.ts';
import { defineTool } from '../../src/session/tools/define.ts';
import { code, plain, terminal } from '../../src/session/tools/parts.ts';
import { categoryOf } from '../../src/session/tools/toolkit.ts';

// An invented agent, which shares no name or wording with a real one. It keeps all its sessions,
// which it calls voyages, in ~/.pilot/logbook.pilot:
//
//     { "cwd": "/w", "voyages": { "ID": [{ "said": "Hi" }, { "answered": "Ahoy" }] } }

const lookTool = defineTool({
  names: ['look'],
  category: 'read',
  input: z.object({ file: z.string() }),
  describe: ({ input: { file: path }, output }) => ({
    path,
    parts: [plain(output)],
    files: [{ path, action: 'read' }],
  }),
});

const amendTool = defineTool({
  names: ['amend'],
  category: 'edit',
  input: z.object({ file: z.string(), from: z.string(), to: z.string() }),
  describe: ({ input: { file: path, from, to }, succeeded }) => ({
    path,
    parts: [{ kind: 'diff', role: 'input', path, hunks: diffTexts(from, to), applied: succeeded }],
    files: [{ path, action: 'edit', added: 1, removed: 1 }],
  }),
});

const orderTool = defineTool({
  names: ['order'],
  category: 'shell',
  input: z.object({ line: z.string() }),
  describe({ input, output }) {
    const [, hash, subject] = /^Logged (\w+) (.+)/.exec(output) ?? [];
    return {
      target: input.line,
      parts: [code(input.line, 'bash', 'command'), terminal(output)],
      commits: hash ? [{ hash, subject }] : [],
    };
  },
});

const toolkit = {
  tools: [lookTool, amendTool, orderTool],
  errorWording: { 'no-match': /adrift/ },
  readError(text) {
    const [, exitCode, message] = /^MAYDAY (?:(\d+): )?(.*)/s.exec(text);
    return { message, exitCode: exitCode && Number(exitCode) };
  },
};

function contentsOf({ said, answered, tool: name, input, output, failed }, id) {
  if (said) return [prompt(said)];
  if (answered) return [{ kind: 'reply', text: answered }];
  const call = toolCall({ id, name, category: categoryOf(toolkit, name), input });
  const result = { text: output, media: [], isError: failed };
  return [call, { kind: 'result', callId: id, outcome: failed ? 'error' : 'success', result }];
}

export const pilot = {
  id: 'pilot',
  speaker: 'Pilot',
  formats: "Pilot's logbooks",
  home: {
    locations: (machine) => [join(machine.home, '.pilot')],
    isHome: (folder) => basename(folder) === '.pilot',
    files: [{ glob: 'logbook.pilot', role: 'transcript' }],
    linkedFolders: [],
    secretFiles: [],
  },
  looseFiles: [],

  async *split(file) {
    if (file.relativePath !== 'logbook.pilot') return;
    const { cwd, voyages } = await readJsonObject(file);
    for (const [sessionId, steps] of Object.entries(voyages)) {
      const lines = steps.map((step) => `${JSON.stringify({ voyage: sessionId, cwd, ...step })}\n`);
      const content = Buffer.from(lines.join(''));
      yield { sessionId, relativePath: `voyages/${sessionId}.jsonl`, role: 'transcript', content };
    }
  },

  recognises: (head) => head.startsWith('{"voyage":'),
  identify: async ({ sessionId }) => ({ sessionId }),

  async read(session, transcript) {
    const addRecord = ({ line, value }) => {
      const id = `${session.id}-${line}`;
      const entry = { threadId: MAIN_THREAD, id, contents: contentsOf(value, id) };
      transcript.facts.cwd ??= value.cwd;
      transcript.addRecord({ line, entries: [entry] });
    };
    for (const file of session.files) {
      await readFile(file, [jsonLinesFormat()], transcript, () => addRecord);
    }
  },

  toolkit,
  titles: { clean: (text) => text.replace('[bridge] ', ''), isChore: () => false },
  resume: (id) => `pilot board ${id}`,
};
