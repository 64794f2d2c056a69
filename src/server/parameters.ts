import * as z from 'zod';
import type { Filter } from '../catalog/queries/select.ts';
import { FILTER_SHAPE, filterFrom } from '../operations/filter-request.ts';
import { readRequest } from '../operations/read-request.ts';

export interface ApiRequest {
  /** What stood at the route's `:id`. */
  id: string;
  query: Record<string, string | string[]>;
}

export const text = z.string().min(1).optional();
export const words = z.string().trim().min(1);
const whole = z.coerce.number().int().nonnegative();
export const pageSize = whole.min(1).max(1000);
export const paging = { offset: whole.default(0), limit: pageSize.default(100) };

export const filters = {
  project_id: text,
  agent: FILTER_SHAPE.agent,
  since: text,
  until: text,
  model: text,
  branch: text,
  tool_name: text,
  has_errors: z.stringbool().optional(),
  starred: z.stringbool().optional(),
  tag: text,
};

const onlyTrue = z.stringbool().refine(Boolean, 'This route takes only true').optional();

/**
 * For a route that hands its filter on whole. A filter cannot ask that errors or a star be absent.
 */
export const plainFilters = {
  ...filters,
  has_errors: onlyTrue,
  starred: onlyTrue,
  conversation_id: text,
};

export function readQuery<Shape extends z.ZodRawShape>(
  { query }: ApiRequest,
  shape: Shape,
): z.infer<z.ZodObject<Shape>> {
  return readRequest(shape, query, 'This route');
}

export function filterOf(query: z.infer<z.ZodObject<typeof plainFilters>>): Filter {
  return filterFrom({
    ...query,
    project: query.project_id,
    session: query.conversation_id,
    tool: query.tool_name,
    errors: query.has_errors,
  });
}
