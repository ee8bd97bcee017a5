// The 1-to-100 puzzle, and other leapers' tours, to play by clicking.

import { freshSeed } from "../engine/engine";
import { Desk } from "../ui/desk";
import { button } from "../ui/dom";
import { addLaboratory } from "../ui/laboratory";
import { cellNames, sentence } from "../ui/words";

export function tourTab(root: HTMLElement): () => void {
  const desk = new Desk(root, {
    example: {
      size: "10x10",
      moves: "hundred",
      closed: "",
      path: "r1c1,r1c4,r1c7,r1c10,r4c10,r7c10,r10c10,r8c8,r6c6",
    },
    puzzle: (fields) => ({ family: "tour" as const, ...fields, closed: fields.closed !== "" }),
    consequences: (name) => (name === "closed" ? {} : { path: "" }),
  });

  desk.board.onChoose = (cell) =>
    desk.play(({ path }) => ({ path: [...cellNames(path), cell].join() }));
  button(root, "undo", () =>
    desk.play(({ path }) => ({ path: cellNames(path).slice(0, -1).join() })),
  );
  button(root, "clear", () => desk.change({ path: "" }));

  const search = (reveals: boolean): void =>
    desk.work("Searching", async (solver, puzzle) => {
      const { picture, reason } = await solver.ask("solve", { puzzle, seed: freshSeed() });
      if (!picture) {
        const proof = sentence(reason ?? "every way to go on has been ruled out");
        desk.status.say("bad", "No, it cannot be finished.", proof);
      } else if (reveals) {
        desk.board.reveal(picture);
        desk.status.say("good", "Here is one way to finish.", "Your own game is kept: play on.");
      } else {
        desk.status.say("good", "Yes, it can still be finished.");
      }
    });
  button(root, "check", () => search(false));
  button(root, "finish", () => search(true));

  addLaboratory(desk, {
    algorithms: {
      warnsdorff: "jump where the fewest exits are",
      genetic: "breed lists of directions",
      naive: "try every jump",
      symmetric: "skip mirrored starts",
      pruned: "see dead ends early",
    },
    pair: ["warnsdorff", "naive"],
    canCount: true,
    rehearsal: { family: "tour", size: "6x6", moves: "hundred", closed: false, path: "" },
  });
  return () => desk.open();
}
