// One box for a reply, led by its verdict.
import { badge, code, element, type Child } from "../dom.js";
import { Editor } from "../editor.js";
import { oneTabStop } from "../roving.js";
import type { Range } from "../selection.js";
import type { Outcome } from "./jobs.js";
import { detailsOf, rowOf, verdictOf } from "./outputs.js";
import { lacksTool, VERDICT_WORDS } from "./words.js";
import type { Trial } from "./work.js";

export interface CandidateListeners {
  onChange: () => void;
  showInSource: (range: Range) => void;
}

function leadOf(outcome: Outcome | undefined): Child[] {
  if (!outcome) {
    return [];
  }
  if ("error" in outcome) {
    return [badge("Not checked", "fail"), ` ${outcome.error}`];
  }
  const { verdict, outputs } = outcome;
  if (outputs.length === 1) {
    const [only] = outputs;
    return [...verdictOf(only), ...(only.tool ? [" Tool: ", code(only.tool)] : [])];
  }
  const count = outputs.filter((output) => output.verdict === verdict).length;
  const deed = { pass: "passed", review: "to review", fail: "failed" }[verdict];
  return [
    badge(VERDICT_WORDS[verdict], verdict),
    ` ${count} of ${outputs.length} outputs ${deed}.`,
  ];
}

export class Candidate {
  readonly box: Editor;
  readonly removeButton = element("button", { type: "button", className: "remove" }, "Remove");
  readonly view = element("div", { className: "candidate" });
  readonly #label = element("h3");
  readonly #lead = element("p", { className: "verdict", role: "status" });
  readonly #picker = element("select");
  readonly #pickerRow = element("label", {}, "These are arguments for ", this.#picker);
  readonly #formats = element("input", { type: "checkbox" });
  readonly #formatsRow = element("label", {}, this.#formats, " A broken format fails this one");
  readonly #outputs = element("div", { className: "outputs" });
  #tool: string | undefined;

  constructor(
    { text, tool, formats }: Trial,
    private readonly listeners: CandidateListeners,
  ) {
    this.box = new Editor({ label: "Candidate", text, onChange: listeners.onChange });
    this.#tool = tool;
    this.#pickerRow.hidden = true;
    this.#picker.onchange = () => {
      this.#tool = this.#picker.value || undefined;
      listeners.onChange();
    };
    this.#formats.checked = Boolean(formats);
    this.#formatsRow.hidden = !formats;
    this.#formats.onchange = listeners.onChange;
    this.view.append(
      element("div", { className: "heading" }, this.#label, this.#lead, this.removeButton),
      this.box.element,
      element("div", { className: "own-options" }, this.#pickerRow, this.#formatsRow),
      this.#outputs,
    );
    oneTabStop(this.#outputs);
  }

  get trial(): Trial {
    const formats = this.#formats.checked ? "assert" : undefined;
    return { text: this.box.text, tool: this.#tool, formats };
  }

  number(place: number): void {
    this.box.label = this.#label.textContent = `Candidate ${place}`;
    this.removeButton.ariaLabel = `Remove candidate ${place}`;
  }

  show(outcome: Outcome | undefined, tools: string[]): void {
    const lead = element("p", {}, ...leadOf(outcome));
    // A screen reader speaks each change, so a verdict that stays is left alone.
    if (lead.textContent !== this.#lead.textContent) {
      this.#lead.replaceChildren(...lead.childNodes);
    }
    const outputs = outcome && "outputs" in outcome ? outcome.outputs : [];
    const choosers = {
      inCandidate: (range: Range) => this.box.select(range),
      inSource: this.listeners.showInSource,
    };
    this.#outputs.replaceChildren(
      ...(outputs.length === 1
        ? detailsOf(outputs[0], choosers)
        : outputs.map((output) => rowOf(output, choosers))),
    );
    this.box.underline(outputs.flatMap(({ findings }) => findings));
    this.#offer(tools, outputs.some(lacksTool));
  }

  /** A chosen tool stays on offer when the contract drops it, so that it can be taken back. */
  #offer(tools: string[], isNeeded: boolean): void {
    const names = new Set(this.#tool ? [...tools, this.#tool] : tools);
    this.#picker.replaceChildren(
      element("option", { value: "" }, "no chosen tool"),
      ...[...names].map((name) => element("option", { value: name }, name)),
    );
    this.#picker.value = this.#tool ?? "";
    const isInUse = Boolean(this.#tool) || document.activeElement === this.#picker;
    this.#pickerRow.hidden = tools.length === 0 || !(isNeeded || isInUse);
  }
}
