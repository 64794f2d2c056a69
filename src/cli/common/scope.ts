import type { Catalog } from '../../catalog/catalog.ts';
import type { Scope } from '../../operations/scope.ts';
import type { Context } from './context.ts';

/** What a command gives an operation: the whole catalog, its clock and its folder. */
export function scopeFor({ now, machine }: Context, catalog: Catalog): Scope {
  return { catalog, limits: {}, now: now(), cwd: machine.cwd };
}
