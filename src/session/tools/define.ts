import type * as z from 'zod';
import type { JsonObject } from '../../base/json.ts';
import type { CallView } from '../../model/call-view.ts';
import type { FileTouch } from '../../model/file.ts';
import type { ChecklistItem, Part } from '../../model/parts.ts';
import type { Revision } from '../../model/revision.ts';
import type { CallCategory } from '../../model/session.ts';

/** What earlier calls of the same thread have established. */
export interface ThreadMemory {
  todos: ChecklistItem[];
  /** The subjects of tasks, by id. */
  tasks: Map<string, string>;
}

export interface CallContext<Input> {
  name: string;
  input: Input;
  /** The result's text. Empty when the call failed, since errors are shown alike for all tools. */
  output: string;
  /** The result's text, when that is an error. */
  errorText?: string;
  /** What else the agent recorded of the result. It is often empty, so never depend on it. */
  detail: JsonObject;
  /** Also true when the agent records no results, so that nothing is shown as having failed. */
  succeeded: boolean;
  /** A path as a reader wants it: relative to the project. */
  relative: (path: string) => string;
  memory: ThreadMemory;
}

export interface Description extends Partial<
  Pick<CallView, 'label' | 'note' | 'commits' | 'run' | 'prominent'>
> {
  /** The call failed, but only once it had made its commits. */
  failedAfterCommits?: boolean;
  /** Give `target` or `path`. Either is cut to one line. */
  target?: string;
  path?: string;
  parts: (Part | false | undefined)[];
  /** Dropped when the call failed. */
  files?: FileTouch[];
  /** What it shows of their content, for versions and blame. */
  revisions?: Revision[];
}

export interface Tool {
  names: readonly string[];
  category: CallCategory;
  /** Undefined when the input is not of this tool's shape. */
  describe(context: CallContext<unknown>): Description | undefined;
}

/** A tool says what its calls should show. The site, the exporters and the terminal decide how. */
export function defineTool<Input>(definition: {
  names: readonly string[];
  category: CallCategory;
  input: z.ZodType<Input>;
  describe: (context: CallContext<Input>) => Description;
}): Tool {
  return {
    names: definition.names,
    category: definition.category,
    describe(context) {
      const parsed = definition.input.safeParse(context.input);
      return parsed.success ? definition.describe({ ...context, input: parsed.data }) : undefined;
    },
  };
}
