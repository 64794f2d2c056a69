import { projectJson } from '../export/json-shapes/conversation.ts';
import type { Conversation } from '../export/json-shapes/public-types.ts';
import type { Scope } from './scope.ts';

export function listProjects({ catalog }: Scope): Conversation['project'][] {
  return catalog.projects.map(projectJson);
}
