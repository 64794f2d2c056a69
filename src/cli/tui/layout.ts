import { clamp, type Panel } from './panel.ts';

/** Where a panel begins on the screen, and how wide it is. */
export interface Place {
  panel: Panel;
  x: number;
  width: number;
}

/** The panels that have a divider on their right. The conversation takes what they leave. */
type ListPanel = Exclude<Panel, 'Conversation'>;

export const THREE_PANELS_WIDTH = 100;
const NARROWEST: Record<Panel, number> = { Projects: 10, Sessions: 16, Conversation: 30 };
const DIVIDERS = 2;

/** How the width of the screen is shared between the panels. */
export class Layout {
  /** The focused panel fills the screen, as it always does in a narrow terminal. */
  isZoomed = false;
  /** The panel whose divider the mouse is holding. */
  #dragged: ListPanel | undefined;
  #chosenWidths: Partial<Record<ListPanel, number>> = {};

  places(focus: Panel, width: number): Place[] {
    if (this.isZoomed || width < THREE_PANELS_WIDTH) return [{ panel: focus, x: 0, width }];
    const widths = this.#widths(width);
    const sessionsX = widths.Projects + 1;
    const conversationX = sessionsX + widths.Sessions + 1;
    return [
      { panel: 'Projects', x: 0, width: widths.Projects },
      { panel: 'Sessions', x: sessionsX, width: widths.Sessions },
      { panel: 'Conversation', x: conversationX, width: width - conversationX },
    ];
  }

  /** A negative number of cells narrows. The conversation trades its room with the sessions. */
  widen(panel: Panel, cells: number, width: number): void {
    const widths = this.#widths(width);
    if (panel === 'Conversation') this.#chosenWidths.Sessions = widths.Sessions - cells;
    else this.#chosenWidths[panel] = widths[panel] + cells;
  }

  /** Takes hold of the divider in a column. False when there is none. */
  grab(places: readonly Place[], column: number): boolean {
    const panel = places.find(({ x, width }) => x + width === column)?.panel;
    this.#dragged = panel === 'Conversation' ? undefined : panel;
    return this.#dragged !== undefined;
  }

  dragTo(places: readonly Place[], column: number): void {
    const place = places.find(({ panel }) => panel === this.#dragged);
    if (place && this.#dragged) this.#chosenWidths[this.#dragged] = column - place.x;
  }

  reset(): void {
    this.isZoomed = false;
    this.#chosenWidths = {};
  }

  #widths(width: number): Record<ListPanel, number> {
    const wanted = {
      Projects: Math.min(28, Math.round(width * 0.17)),
      Sessions: Math.min(52, Math.round(width * 0.28)),
      ...this.#chosenWidths,
    };
    const room = width - DIVIDERS - NARROWEST.Conversation;
    const projects = clamp(wanted.Projects, NARROWEST.Projects, room - NARROWEST.Sessions);
    const sessions = clamp(wanted.Sessions, NARROWEST.Sessions, room - projects);
    return { Projects: projects, Sessions: sessions };
  }
}
