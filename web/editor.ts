// A box for text, with line numbers, undo, and findings underlined in place.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { drawSelection, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";

import type { Severity } from "../bindings/js/dist/index.js";
import type { Note } from "./findings.js";
import { rangeOfValueAt, type Range } from "./selection.js";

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

export class Editor {
  readonly #view: EditorView;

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
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange?.()),
      ],
    });
    this.#view.contentDOM.tabIndex = 0;
    this.label = label;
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

  focus(): void {
    this.#view.focus();
  }

  underline(notes: Note[]): void {
    const text = this.text;
    const diagnostics = notes.map(({ line, column, severity, message }) => ({
      ...rangeOfValueAt(text, line, column),
      severity: UNDERLINES[severity],
      message,
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** The range counts UTF-16 code units, as a string's indexes do. */
  select({ from, to }: Range): void {
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.focus();
  }
}
