// The two panels that every tab has below its board.

import { CountPanel, type Source } from "./count";
import { part } from "./dom";
import { WatchPanel, type Repertoire } from "./watch";

export function addLaboratory(desk: Source & { root: HTMLElement }, repertoire: Repertoire): void {
  new CountPanel(part(desk.root, "count"), desk);
  new WatchPanel(part(desk.root, "watch"), desk, repertoire);
}
