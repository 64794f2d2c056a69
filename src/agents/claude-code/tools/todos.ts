import * as z from 'zod';
import { plural } from '../../../base/format.ts';
import { asObject } from '../../../base/json.ts';
import { looseText } from '../../../base/loose.ts';
import type { ChecklistItem } from '../../../model/parts.ts';
import { defineTool, type ThreadMemory } from '../../../session/tools/define.ts';
import { fields, plain, prose } from '../../../session/tools/parts.ts';

const STATUS = z
  .enum(['pending', 'in_progress', 'completed', 'removed'])
  .catch(({ value }) => (value === 'deleted' ? 'removed' : 'pending'));
const id = z.union([z.string(), z.number()]).transform(String);
/** A line of a list of tasks: "#3 [pending] Its subject". */
const TASK_LINE = /^#\w+ \[(\w+)\] (.*)$/;

/** The to-dos that are new, have a new status, or were dropped unfinished. */
function changesSince(before: readonly ChecklistItem[], now: ChecklistItem[]): ChecklistItem[] {
  const statusBefore = new Map(before.map(({ text, status }) => [text, status]));
  const textsNow = new Set(now.map(({ text }) => text));
  const isNewList = !now.some(({ text }) => statusBefore.has(text));
  if (isNewList) return now;

  const changed = now.filter(({ text, status }) => statusBefore.get(text) !== status);
  const dropped = before
    .filter(({ text, status }) => !textsNow.has(text) && status !== 'completed')
    .map(({ text }): ChecklistItem => ({ text, status: 'removed' }));
  return [...changed, ...dropped];
}

function taskSubject(taskId: string, memory: ThreadMemory): string {
  return memory.tasks.get(taskId) ?? `Task ${taskId}`;
}

export const todoWriteTool = defineTool({
  names: ['TodoWrite'],
  category: 'todo',
  input: z.looseObject({ todos: z.array(z.looseObject({ content: z.string(), status: STATUS })) }),
  describe({ input, memory, succeeded }) {
    const todos = input.todos.map(({ content, status }) => ({ text: content, status }));
    const items = changesSince(memory.todos, todos);
    if (succeeded) memory.todos = todos;
    const done = todos.filter(({ status }) => status === 'completed').length;
    return {
      label: 'To-dos',
      target: `${done} of ${todos.length} done`,
      prominent: true,
      parts: [items.length > 0 && { kind: 'checklist', role: 'input', items }],
    };
  },
});

const run = { verb: 'Made', noun: 'task change' };

export const taskCreateTool = defineTool({
  names: ['TaskCreate'],
  category: 'todo',
  input: z.looseObject({ subject: z.string(), description: looseText }),
  describe({ input, output, detail, memory }) {
    const idInDetail = id.safeParse(asObject(detail.task).id).data;
    const taskId = idInDetail ?? /#(\w+)/.exec(output)?.[1];
    if (taskId) memory.tasks.set(taskId, input.subject);
    const items = [{ text: input.subject, status: 'pending' as const }];
    return {
      label: 'New task',
      target: input.subject,
      run,
      parts: [{ kind: 'checklist', role: 'input', items }, prose(input.description, 'input')],
    };
  },
});

export const taskUpdateTool = defineTool({
  names: ['TaskUpdate'],
  category: 'todo',
  input: z.looseObject({ taskId: id, status: looseText, subject: looseText }),
  describe({ input: { taskId, status, subject, ...others }, memory }) {
    if (subject) memory.tasks.set(taskId, subject);
    const text = taskSubject(taskId, memory);
    return {
      label: 'Task',
      target: text,
      note: status?.replace('_', ' '),
      run,
      parts: [
        status !== undefined && {
          kind: 'checklist',
          role: 'input',
          items: [{ text, status: STATUS.parse(status) }],
        },
        fields(others),
      ],
    };
  },
});

export const taskListTool = defineTool({
  names: ['TaskList', 'TaskGet', 'TodoRead'],
  category: 'todo',
  input: z.looseObject({ taskId: id.optional() }),
  describe({ input: { taskId }, output, memory }) {
    const lines = output.trim().split('\n');
    const items = lines.flatMap((line) => {
      const [, status, text] = TASK_LINE.exec(line) ?? [];
      return text ? { text, status: STATUS.parse(status) } : [];
    });
    const isList = items.length === lines.length;
    if (!isList) return { target: taskId && taskSubject(taskId, memory), parts: [plain(output)] };
    return {
      target: plural(items.length, 'task'),
      parts: [{ kind: 'checklist', role: 'output', items }],
    };
  },
});
