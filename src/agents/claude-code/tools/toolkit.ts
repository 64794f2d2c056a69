import { asObject } from '../../../base/json.ts';
import type { Toolkit } from '../../../session/tools/toolkit.ts';
import { mcpToolOf } from '../../shared/tools/mcp.ts';
import { TOOLS } from './list.ts';

const EXIT_CODE = /^(?:Error: )?Exit code (\d+)\n?/;
const TRUNCATION_NOTE = /\[\d+ (?:lines|characters) truncated\]|\(Results are truncated/;

/** The fields of `toolUseResult` that our tools show. The others repeat the output. */
const SHOWN_DETAILS = [
  'annotations',
  'answers',
  'backgroundTaskId',
  'code',
  'plan',
  'planWasEdited',
  'resultCount',
  'staged',
];

export const toolkit: Toolkit = {
  tools: TOOLS,

  readError(text) {
    const [prefix = '', code] = EXIT_CODE.exec(text) ?? [];
    const message = text.slice(prefix.length);
    return {
      message,
      exitCode: code === undefined ? undefined : Number(code),
      isBoilerplate: text === '' || message.startsWith("The user doesn't want"),
    };
  },

  errorWording: {
    stale: /has not been read yet|modified since read|unexpectedly modified/,
    'no-match':
      /String not found in file|String to replace not found|Found \d+ matches of the string/,
    permission: /requested permissions|requires? approval|^Permission (?:to use|for this) /i,
    blocked: /^Blocked:|hook (?:error|blocked)/i,
    'invalid-input': /InputValidationError|No changes to make/,
    'not-found': /no such tool|^Unknown skill|No task found/i,
  },

  shortfallOf({ text, detail }) {
    const { truncated, staged, retrieval_status: retrieval = 'success' } = asObject(detail);
    if (truncated === true || TRUNCATION_NOTE.test(text)) return 'truncated';
    return staged === true || retrieval !== 'success' ? 'partial' : undefined;
  },

  mcpToolOf,

  sharedDetail(detail, { withOutput }) {
    // A patch has lines of the file around each change, which count as output.
    const shared = withOutput ? [...SHOWN_DETAILS, 'structuredPatch'] : SHOWN_DETAILS;
    return Object.fromEntries(Object.entries(detail).filter(([key]) => shared.includes(key)));
  },
};
