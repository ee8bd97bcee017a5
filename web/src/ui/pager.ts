// Previous and next, through steps or solutions.

import { button, part, stamp } from "./dom";

export class Pager {
  private index = 0;
  private isLast = true;
  private readonly previous: HTMLButtonElement;
  private readonly next: HTMLButtonElement;

  constructor(
    private readonly root: HTMLElement,
    onTurn: (index: number) => void,
  ) {
    stamp(root, "pager");
    this.previous = button(root, "previous", () => this.index > 0 && onTurn(this.index - 1));
    this.next = button(root, "next", () => !this.isLast && onTurn(this.index + 1));
    this.hide();
  }

  show(index: number, isLast: boolean, label: string): void {
    [this.index, this.isLast] = [index, isLast];
    // A button that was truly disabled would drop the keyboard's focus.
    this.previous.ariaDisabled = String(index === 0);
    this.next.ariaDisabled = String(isLast);
    part(this.root, "position").textContent = label;
    this.root.hidden = false;
  }

  hide(): void {
    this.root.hidden = true;
  }
}
