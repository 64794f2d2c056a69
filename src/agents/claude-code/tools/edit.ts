import * as z from 'zod';
import type { Hunk } from '../../../base/diff.ts';
import { asText, type JsonObject } from '../../../base/json.ts';
import { looseFlag, looseText } from '../../../base/loose.ts';
import { countLines } from '../../../base/text.ts';
import { type CallContext, defineTool, type Description } from '../../../session/tools/define.ts';
import { code, fields, plain } from '../../../session/tools/parts.ts';
import { describeEdit, describeWrite } from '../../shared/tools/edit.ts';

const patchSchema = z
  .array(z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) }))
  .min(1);
const replacement = z.looseObject({
  old_string: z.string(),
  new_string: z.string(),
  replace_all: looseFlag,
});

type Replacement = z.infer<typeof replacement>;

function recordedHunks(detail: JsonObject): Hunk[] | undefined {
  return patchSchema.safeParse(detail.structuredPatch).data;
}

/** A change that was only staged has not been written. */
function outcomeOf({ succeeded, detail }: CallContext<unknown>): { succeeded: boolean } {
  return { succeeded: succeeded && detail.staged !== true };
}

function originalFile(detail: JsonObject): string | undefined {
  if (detail.type === 'create') return '';
  const text = detail.originalFile ?? detail.originalFileContents;
  return typeof text === 'string' ? text : undefined;
}

/** What the user altered before accepting it is neither what the call asked for nor its work. */
function unlessAltered(description: Description, detail: JsonObject): Description {
  return detail.userModified === true ? { ...description, revisions: [] } : description;
}

function describeEdits(
  context: CallContext<unknown>,
  path: string,
  edits: readonly Replacement[],
): Description {
  const replacements = edits.map((edit) => ({
    before: edit.old_string,
    after: edit.new_string,
    isEverywhere: edit.replace_all,
  }));
  const { detail } = context;
  const edit = { path, replacements, hunks: recordedHunks(detail), before: originalFile(detail) };
  return unlessAltered(describeEdit(outcomeOf(context), edit), detail);
}

export const editTool = defineTool({
  names: ['Edit'],
  category: 'edit',
  input: replacement.extend({ file_path: z.string() }),
  describe: (context) => describeEdits(context, context.input.file_path, [context.input]),
});

export const multiEditTool = defineTool({
  names: ['MultiEdit'],
  category: 'edit',
  input: z.looseObject({ file_path: z.string(), edits: z.array(replacement) }),
  describe: (context) => describeEdits(context, context.input.file_path, context.input.edits),
});

export const writeTool = defineTool({
  names: ['Write'],
  category: 'edit',
  input: z.looseObject({ file_path: z.string(), content: z.string() }),
  describe(context) {
    const { file_path: path, content } = context.input;
    const { detail } = context;
    const write = {
      path,
      content,
      hunks: recordedHunks(detail),
      before: originalFile(detail),
      isOverwrite: detail.type === 'update',
    };
    return unlessAltered(describeWrite(outcomeOf(context), write), detail);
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
    const { notebook_path: path, new_source: source, edit_mode: mode = 'replace' } = input;
    const codeLanguage = asText(detail.language) ?? 'python';
    const language = input.cell_type === 'markdown' ? 'markdown' : codeLanguage;
    return {
      path,
      note: `${mode} cell`,
      parts: [
        fields({ Cell: input.cell_id ?? input.cell_number }),
        code(source, language, 'input'),
        plain(asText(detail.error), 'error'),
      ],
      files: [{ path, action: 'edit', added: countLines(source ?? ''), removed: 0 }],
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
