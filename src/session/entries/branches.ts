import type { Turn } from '../../model/session.ts';

/** A turn, and where it hangs in the tree of turns. */
export interface TurnNode {
  turn: Turn;
  parent?: TurnNode;
  /** The turn that took over in mid-flow, to which this one's later lines belong. */
  continuedBy?: TurnNode;
}

function isTyped({ turn: { opener } }: TurnNode): boolean {
  return (
    opener?.kind === 'command' ||
    (opener?.kind === 'prompt' && (opener.via === 'typed' || opener.via === 'plan'))
  );
}

/** Marks the turns that the user rewound past: those that branch from the live chain at something typed. */
export function markAbandoned(nodes: readonly TurnNode[], leaf: TurnNode | undefined): void {
  const live = new Set<TurnNode>();
  for (let node = leaf; node; node = node.parent) live.add(node);
  // Parents come before their children, so one pass is enough.
  const dropped = new Set<TurnNode>();
  for (const node of nodes) {
    if (!live.has(node) && (isTyped(node) || (node.parent && dropped.has(node.parent))))
      dropped.add(node);
  }
  // A local command such as /model often hangs beside the next prompt, though nobody rewound it.
  for (const { turn } of dropped)
    turn.abandoned = turn.opener?.kind !== 'command' || turn.items.length > 0;
}
