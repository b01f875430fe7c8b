// A box for typed or dropped text, with line numbers, undo, and findings underlined in place.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";

import type { Severity } from "../bindings/js/dist/index.js";
import { element } from "./dom.js";
import type { Note } from "./findings.js";
import { rangeOfValueAt, type Range } from "./selection.js";
import { textOfOnly } from "./text_file.js";

/** CodeMirror writes a style element of its own. build.mjs allows it by this word. */
declare const STYLE_NONCE: string;

const UNDERLINES: Record<Severity, Diagnostic["severity"]> = {
  high: "error",
  medium: "warning",
  low: "info",
};

export interface EditorOptions {
  /** The box's name, for a screen reader. */
  label: string;
  text?: string;
  hint?: string;
  onChange?: () => void;
}

/** With no range, it is of the value at the line and column. */
type Underline = Pick<Note, "line" | "column" | "severity" | "message"> & { range?: Range };

export class Editor {
  readonly #view: EditorView;
  readonly #fileProblem = element("p", { className: "file-problem", role: "alert" });

  constructor({ label, text = "", hint = "", onChange }: EditorOptions) {
    this.#view = new EditorView({
      doc: text,
      extensions: [
        lineNumbers(),
        history(),
        drawSelection(),
        placeholder(hint),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.cspNonce.of(STYLE_NONCE),
        EditorView.updateListener.of(({ docChanged }) => {
          if (docChanged) {
            this.#fileProblem.textContent = "";
            onChange?.();
          }
        }),
      ],
    });
    this.#view.contentDOM.tabIndex = 0;
    this.label = label;
    this.element.append(this.#fileProblem);
    for (const kind of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      this.element.addEventListener(kind, (event) => this.#followDrag(event), { capture: true });
    }
  }

  /** Dragged text is left to CodeMirror. A file goes neither to it nor on to the batch. */
  #followDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    this.element.classList.toggle("takes-file", event.type === "dragover");
    if (event.type === "drop") {
      void this.open([...event.dataTransfer.files]);
    }
  }

  /** Puts a file in place of the text, which can be undone, or says why not. */
  async open(files: File[]): Promise<void> {
    try {
      this.text = await textOfOnly(files);
    } catch (error) {
      this.#fileProblem.textContent = (error as Error).message;
    }
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  set label(label: string) {
    this.#view.contentDOM.ariaLabel = label;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** This can be undone, like typing. */
  set text(text: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  /** Begins other work, from which undoing must not lead back into the last. */
  restart(text: string): void {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      annotations: Transaction.addToHistory.of(false),
    });
  }

  focus(): void {
    this.#view.focus();
  }

  underline(notes: Underline[]): void {
    const text = this.text;
    const diagnostics = notes.map(({ line, column, severity, message, range }) => ({
      ...(range ?? rangeOfValueAt(text, line, column)),
      severity: UNDERLINES[severity],
      message,
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** The range counts UTF-16 code units, as a string's indexes do. */
  select({ from, to }: Range): void {
    const { length } = this.#view.state.doc;
    const selection = { anchor: Math.min(from, length), head: Math.min(to, length) };
    this.#view.dispatch({ selection, scrollIntoView: true });
    this.focus();
  }
}
