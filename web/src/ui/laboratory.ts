// The two panels that every tab has below its board.

import type { Puzzle } from "../engine/protocol";
import { CountPanel, type Source } from "./count";
import { part } from "./dom";
import { WatchPanel, type Repertoire } from "./watch";

interface Equipment extends Repertoire {
  /**
   * A puzzle that takes some milliseconds to count. A browser optimises only code that has run, so
   * counting it when the tab opens has the workers ready for the first real count.
   */
  rehearsal?: Puzzle;
}

export function addLaboratory(desk: Source & { root: HTMLElement }, equipment: Equipment): void {
  new CountPanel(part(desk.root, "count"), desk, equipment.rehearsal);
  new WatchPanel(part(desk.root, "watch"), desk, equipment);
}
