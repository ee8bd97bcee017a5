// N-Queens, with queens and blocks placed by clicking.

import { freshSeed } from "../engine/engine";
import { Desk } from "../ui/desk";
import { button, find } from "../ui/dom";
import { addLaboratory } from "../ui/laboratory";
import { cellNames } from "../ui/words";

export function queensTab(root: HTMLElement): () => void {
  const desk = new Desk(root, {
    // It is its own mirror image, so that every algorithm takes it.
    example: { side: "9", queens: "r2c5", blocks: "r5c2,r5c8,r7c4,r7c6", distinct: "" },
    puzzle: (fields) => ({
      family: "queens" as const,
      ...fields,
      distinct: fields.distinct !== "",
    }),
    consequences: (name) => (name === "side" ? { queens: "", blocks: "" } : {}),
  });

  desk.board.onChoose = (cell) => {
    const placing = find(root, 'input[name="tool"]:checked', HTMLInputElement).value;
    desk.play((fields) => {
      const toggled = (kind: "queens" | "blocks"): string => {
        const cells = cellNames(fields[kind]);
        const isAdded = kind === placing && !cells.includes(cell);
        return (isAdded ? [...cells, cell] : cells.filter((other) => other !== cell)).join();
      };
      return { queens: toggled("queens"), blocks: toggled("blocks") };
    });
  };
  button(root, "clear", () => desk.change({ queens: "", blocks: "" }));
  button(root, "solve", () =>
    desk.work("Searching", async (solver, puzzle) => {
      const { picture } = await solver.ask("solve", { puzzle, seed: freshSeed() });
      if (picture) {
        desk.board.reveal(picture);
        desk.status.say("good", "Solved.", "The blue queens complete the board.");
      } else {
        desk.status.say("bad", "No solution.", "Every way to complete it has been ruled out.");
      }
    }),
  );

  addLaboratory(desk, {
    algorithms: {
      naive: "check the queens pair by pair",
      bitmask: "keep the attacks as bits",
      mirror: "skip mirror images",
    },
    pair: ["bitmask", ""],
    canCount: true,
    rehearsal: { family: "queens", side: "13", queens: "", blocks: "", distinct: false },
  });
  return () => desk.open();
}
