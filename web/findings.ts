// A list of findings, each a button that selects its text.
import type { Severity } from "../bindings/js/dist/index.js";
import { element, pathOf } from "./dom.js";
import type { Editor } from "./editor.js";
import { rangeOfValueAt } from "./selection.js";

export interface Note {
  label: string;
  severity: Severity;
  pointer: string;
  message: string;
  line: number;
  column: number;
}

/** It leaves the box's underlines as they are. */
export function listNotes(list: HTMLElement, box: Editor, notes: Note[]): void {
  const items = notes.map(({ label, severity, pointer, message, line, column }) => {
    const select = (): void => box.select(rangeOfValueAt(box.text, line, column));
    const button = element(
      "button",
      { type: "button", className: severity, onclick: select },
      pathOf(pointer),
      ` ${message} `,
      element("small", {}, `${label}, line ${line}`),
    );
    return element("li", {}, button);
  });
  list.replaceChildren(...items);
}

export function showNotes(list: HTMLElement, box: Editor, notes: Note[]): void {
  listNotes(list, box, notes);
  box.underline(notes);
}
