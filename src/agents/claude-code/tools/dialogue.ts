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

/** An answer may hold quotes, so its closing quote is known by what follows. */
const ANSWER_END = /"(?:, "|\. You can| (?:selected preview|user notes):|\.?$)/;

/** For a result that has no details. Its text lists the answers as `"question"="answer", …`. */
function answerIn(output: string, question: string): string | undefined {
  const lead = `"${question}"="`;
  const start = output.indexOf(lead);
  if (start < 0) return undefined;
  const rest = output.slice(start + lead.length);
  const end = rest.search(ANSWER_END);
  return end < 0 ? rest : rest.slice(0, end);
}

function questionPart(
  { question, header, options = [] }: z.infer<typeof questionSchema>,
  given: string,
  notes?: string,
): Part {
  // Several choices are joined with commas, which a label may hold too. So each label is looked for
  // between commas and taken out. What is left is what the user typed.
  let rest = `, ${given}, `;
  const marked = options.map(({ label, description }) => {
    const chosen = rest.includes(`, ${label}, `);
    if (chosen) rest = rest.replace(`, ${label}, `, ', ');
    return { label, description, chosen };
  });
  const typed = rest.slice(2, -2);
  const answer = [typed, notes].filter(Boolean).join('\n') || undefined;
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
    const questionParts = questions.map((asked, position) => {
      const annotation = asObject(asObject(detail.annotations)[asked.question]);
      return questionPart(asked, answers[position] ?? '', asText(annotation.notes));
    });
    const lacksAnswer = answers.includes(undefined);
    return {
      label: 'Question',
      target: questions.map(({ header, question }) => header ?? question).join(', '),
      prominent: true,
      parts: [...questionParts, lacksAnswer && plain(output, 'input')],
    };
  },
});

function planTitle(plan: string): string | undefined {
  const text = plan.trimStart().replace(/^#+ (?:Plan: )?/, '');
  return text.split('\n', 1)[0];
}

export const planTool = defineTool({
  names: ['ExitPlanMode', 'exit_plan_mode'],
  category: 'plan',
  input: z.looseObject({ plan: looseText }),
  describe({ input, detail, output, succeeded }) {
    const plan = asText(detail.plan) ?? input.plan;
    const approval = detail.planWasEdited === true ? 'edited and approved' : 'approved';
    return {
      label: 'Plan',
      target: plan && planTitle(plan),
      note: succeeded ? approval : undefined,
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
