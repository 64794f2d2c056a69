import * as z from 'zod';
import { plural } from '../../../base/format.ts';
import { asObject } from '../../../base/json.ts';
import { looseText } from '../../../base/loose.ts';
import type { ChecklistItem } from '../../../model/parts.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { fields, plain, prose } from '../../../session/tools/parts.ts';

const STATUS = z
  .enum(['pending', 'in_progress', 'completed', 'removed'])
  .catch(({ value }) => (value === 'deleted' ? 'removed' : 'pending'));
const id = z.union([z.string(), z.number()]).transform(String);

function changesSince(
  before: readonly ChecklistItem[],
  now: readonly ChecklistItem[],
): ChecklistItem[] {
  const [was, is] = [before, now].map(
    (list) => new Map(list.map(({ text, status }) => [text, status])),
  );
  const dropped = before.filter(({ text, status }) => !is?.has(text) && status !== 'completed');
  return [
    ...now.filter(({ text, status }) => was?.get(text) !== status),
    ...dropped.map(({ text }) => ({ text, status: 'removed' as const })),
  ];
}

export const todoWriteTool = defineTool({
  names: ['TodoWrite'],
  category: 'todo',
  input: z.looseObject({ todos: z.array(z.looseObject({ content: z.string(), status: STATUS })) }),
  describe({ input, memory, succeeded }) {
    const todos = input.todos.map(({ content, status }) => ({ text: content, status }));
    const earlier = new Set(memory.todos.map(({ text }) => text));
    const items = todos.some(({ text }) => earlier.has(text))
      ? changesSince(memory.todos, todos)
      : todos;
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
    const created = id.safeParse(asObject(detail.task).id).data ?? /#(\w+)/.exec(output)?.[1];
    if (created) memory.tasks.set(created, input.subject);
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
    const text = memory.tasks.get(taskId) ?? `Task ${taskId}`;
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
      const [, status, text] = /^#\w+ \[(\w+)\] (.*)$/.exec(line) ?? [];
      return text ? { text, status: STATUS.parse(status) } : [];
    });
    if (items.length < lines.length)
      return {
        target: taskId && (memory.tasks.get(taskId) ?? `Task ${taskId}`),
        parts: [plain(output)],
      };
    return {
      target: plural(items.length, 'task'),
      parts: [{ kind: 'checklist', role: 'output', items }],
    };
  },
});
