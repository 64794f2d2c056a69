import * as z from 'zod';
import { asObject, asText } from '../../../base/json.ts';
import { lenient, looseText } from '../../../base/loose.ts';
import type { Part } from '../../../model/parts.ts';
import { defineTool } from '../../../session/tools/define.ts';
import { plain, prose } from '../../../session/tools/parts.ts';

const questionSchema = z.looseObject({
  question: z.string(),
  header: looseText,
  options: lenient(z.array(z.looseObject({ label: z.string(), description: looseText }))),
});

/** Without the line's details, the answers are only in the result's text: `"question"="answer", …`. */
function answerIn(output: string, question: string): string | undefined {
  const start = output.indexOf(`"${question}"="`);
  if (start < 0) return undefined;
  const rest = output.slice(start + question.length + 4);
  const end = rest.search(/"(?:, "|\. You can| (?:selected preview|user notes):|\.?$)/);
  return end < 0 ? rest : rest.slice(0, end);
}

function questionPart(
  { question, header, options = [] }: z.infer<typeof questionSchema>,
  given: string,
  notes?: string,
): Part {
  // Several choices are joined with commas, which a label may hold too.
  let rest = `, ${given}, `;
  const marked = options.map(({ label, description }) => {
    const chosen = rest.includes(`, ${label}, `);
    if (chosen) rest = rest.replace(`, ${label}, `, ', ');
    return { label, description, chosen };
  });
  const answer = [rest.slice(2, -2), notes].filter(Boolean).join('\n') || undefined;
  return { kind: 'question', role: 'input', question, header, options: marked, answer };
}

export const questionTool = defineTool({
  names: ['AskUserQuestion'],
  category: 'question',
  // Older models sometimes gave one bare question.
  input: z.union([
    z.looseObject({ questions: z.array(questionSchema) }),
    questionSchema.transform((one) => ({ questions: [one] })),
  ]),
  describe({ input: { questions }, output, detail }) {
    const answers = questions.map(
      ({ question }) => asText(asObject(detail.answers)[question]) ?? answerIn(output, question),
    );
    const notesOn = (question: string): string | undefined =>
      asText(asObject(asObject(detail.annotations)[question]).notes);
    return {
      label: 'Question',
      target: questions.map(({ header, question }) => header ?? question).join(', '),
      prominent: true,
      parts: [
        ...questions.map((one, position) =>
          questionPart(one, answers[position] ?? '', notesOn(one.question)),
        ),
        answers.includes(undefined) && plain(output, 'input'),
      ],
    };
  },
});

export const planTool = defineTool({
  names: ['ExitPlanMode', 'exit_plan_mode'],
  category: 'plan',
  input: z.looseObject({ plan: looseText }),
  describe({ input, detail, output, succeeded }) {
    const plan = asText(detail.plan) ?? input.plan;
    return {
      label: 'Plan',
      target: plan
        ?.trimStart()
        .replace(/^#+ (?:Plan: )?/, '')
        .split('\n', 1)[0],
      note: succeeded
        ? detail.planWasEdited === true
          ? 'edited and approved'
          : 'approved'
        : undefined,
      prominent: true,
      parts: [prose(plan ?? output, 'input')],
    };
  },
});

export const enterPlanTool = defineTool({
  names: ['EnterPlanMode'],
  category: 'other',
  input: z.looseObject({}),
  describe: () => ({ label: 'Plan mode', target: 'Started planning', parts: [] }),
});
