// Shows a fault under the text that has it, with its line quoted and its column marked.

import { Fault } from "../engine/engine";
import { element, part } from "./dom";
import { sentence } from "./words";

/** Characters on each side of the mark. */
const CONTEXT = 18;

/** Anything but a fault clears the last one. */
export function pinpoint(root: HTMLElement, fault: unknown): void {
  const editor = root.querySelector("textarea");
  if (!editor) return;
  const note = part(root, "pinpoint");
  note.hidden = !(fault instanceof Fault);
  editor.ariaInvalid = String(!note.hidden);
  if (!(fault instanceof Fault)) return;

  note.replaceChildren(sentence(fault.message));
  if (!fault.place) return;
  const [line, column] = fault.place;
  // The library counts characters, not UTF-16 units.
  const characters = Array.from(editor.value.split("\n")[line - 1] ?? "");
  const slice = (from: number, to: number): string =>
    characters.slice(Math.max(from, 0), Math.max(to, 0)).join("");
  const mark = element("mark", slice(column - 1, column) || " ");
  note.append(
    element("code", slice(column - 1 - CONTEXT, column - 1), mark, slice(column, column + CONTEXT)),
  );
}
