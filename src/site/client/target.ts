import { all } from './dom.ts';

/** Rings an item in place of any other, or else none. Its turn is then shown whole at any depth. */
export function setTarget(item: Element | null): void {
  for (const old of all('.targeted')) old.classList.remove('targeted');
  item?.classList.add('targeted');
}
