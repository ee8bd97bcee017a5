// One algorithm being watched: its worker, its board and its counters.

import { Engine } from "../engine/engine";
import type { Frame, Verbs } from "../engine/protocol";
import { Board } from "./board";
import { element, part, stamp } from "./dom";
import { Status } from "./status";

export class Lane {
  /** There is none before the run begins, or after it fails. */
  frame: Frame | undefined;
  private readonly engine = new Engine();
  private readonly board: Board;
  private readonly status: Status;

  constructor(readonly root: HTMLElement) {
    this.board = new Board(part(stamp(root, "lane"), "board"));
    this.status = new Status(part(root, "note"));
    this.end();
  }

  get canGoOn(): boolean {
    return this.frame?.isEnd === false;
  }

  async begin(run: Verbs["watch"][0]): Promise<void> {
    part(this.root, "name").textContent = run.algorithm;
    this.root.hidden = false;
    await this.show(this.engine.ask("watch", run));
  }

  /** Shows that step, or the last if the run is shorter. */
  async goTo(step: number): Promise<void> {
    const steps = this.frame ? step - this.frame.step : 0;
    if (steps < 0 || (steps > 0 && this.canGoOn))
      await this.show(this.engine.ask("move", { steps }));
  }

  end(): void {
    if (this.engine.isBusy) this.engine.end();
    this.frame = undefined;
    this.root.hidden = this.board.root.hidden = true;
    this.status.clear();
    part(this.root, "counters").replaceChildren();
  }

  private async show(coming: Promise<Frame>): Promise<void> {
    try {
      const { picture, note, counters, isEnd } = (this.frame = await coming);
      this.board.draw(picture);
      this.board.root.hidden = false;
      this.status.say("plain", note);
      this.root.classList.toggle("ended", isEnd);
      const entries = counters.map(([name, reading]) =>
        element("div", element("dt", name), element("dd", reading)),
      );
      part(this.root, "counters").replaceChildren(...entries);
    } catch (error) {
      this.frame = undefined;
      this.status.report(error);
    }
  }
}
