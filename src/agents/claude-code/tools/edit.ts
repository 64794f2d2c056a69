import * as z from 'zod';
import { countChanges, diffTexts, type Hunk } from '../../../base/diff.ts';
import { formatChanges, plural } from '../../../base/format.ts';
import { languageOfPath } from '../../../base/languages.ts';
import { looseFlag, looseText } from '../../../base/loose.ts';
import { countLines } from '../../../base/text.ts';
import { type CallContext, defineTool, type Description } from '../../../session/tools/define.ts';
import { code, fields, plain } from '../../../session/tools/parts.ts';

const patchSchema = z
  .array(z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) }))
  .min(1);
const replacement = z.looseObject({
  old_string: z.string(),
  new_string: z.string(),
  replace_all: looseFlag,
});

function change(
  context: CallContext<unknown>,
  path: string,
  edits: z.infer<typeof replacement>[],
): Description {
  const applied = context.succeeded && context.detail.staged !== true;
  // Without a recorded patch, the position in the file is unknown.
  const hunks: Hunk[] =
    patchSchema.safeParse(context.detail.structuredPatch).data ??
    edits.flatMap((edit) =>
      diffTexts(edit.old_string, edit.new_string).map(({ lines }) => ({ lines })),
    );
  const changes = countChanges(hunks);
  return {
    path,
    note: applied ? formatChanges(changes) : undefined,
    parts: [
      hunks.length > 0 && {
        kind: 'diff',
        role: 'input',
        hunks,
        language: languageOfPath(path),
        applied,
      },
      fields({ Replaces: edits.some((edit) => edit.replace_all) ? 'every occurrence' : undefined }),
    ],
    files: applied ? [{ path, action: 'edit', ...changes }] : [],
  };
}

export const editTool = defineTool({
  names: ['Edit'],
  category: 'edit',
  input: replacement.extend({ file_path: z.string() }),
  describe: (context) => change(context, context.input.file_path, [context.input]),
});

export const multiEditTool = defineTool({
  names: ['MultiEdit'],
  category: 'edit',
  input: z.looseObject({ file_path: z.string(), edits: z.array(replacement) }),
  describe: (context) => change(context, context.input.file_path, context.input.edits),
});

export const writeTool = defineTool({
  names: ['Write'],
  category: 'edit',
  input: z.looseObject({ file_path: z.string(), content: z.string() }),
  describe({ input: { file_path: path, content }, detail, succeeded }) {
    const language = languageOfPath(path);
    const hunks = patchSchema.safeParse(detail.structuredPatch).data;
    const changes = hunks ? countChanges(hunks) : { added: countLines(content), removed: 0 };
    const label = hunks ? 'The whole file' : succeeded ? undefined : 'Not written';
    return {
      path,
      note: hunks ? formatChanges(changes) : plural(changes.added, 'line'),
      parts: [
        hunks && { kind: 'diff', role: 'input', hunks, language, applied: succeeded },
        { kind: 'code', role: 'input', text: content, language, startLine: 1, label },
      ],
      files: [{ path, action: 'write', ...changes }],
    };
  },
});

export const notebookEditTool = defineTool({
  names: ['NotebookEdit'],
  category: 'edit',
  input: z.looseObject({
    notebook_path: z.string(),
    new_source: looseText,
    cell_type: looseText,
    edit_mode: looseText,
  }),
  describe({ input, detail }) {
    const cell = input.cell_id ?? input.cell_number;
    const language =
      input.cell_type === 'markdown' ? 'markdown' : (looseText.parse(detail.language) ?? 'python');
    return {
      path: input.notebook_path,
      note: `${input.edit_mode ?? 'replace'} cell`,
      parts: [
        fields({ Cell: cell }),
        code(input.new_source, language, 'input'),
        plain(looseText.parse(detail.error), 'error'),
      ],
      files: [
        {
          path: input.notebook_path,
          action: 'edit',
          added: countLines(input.new_source ?? ''),
          removed: 0,
        },
      ],
    };
  },
});

/** What a capture of the terminal keeps of an edit: its path, and the diff as it was drawn. */
export const capturedEditTool = defineTool({
  names: ['Edit', 'Write'],
  category: 'edit',
  input: z.strictObject({ file_path: z.string() }),
  describe: ({ input: { file_path: path }, output }) => ({
    path,
    parts: [plain(output, 'input')],
    files: [{ path, action: 'edit' }],
  }),
});
