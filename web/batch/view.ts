// Dropped files: how to read them, their progress, and for each the view of the command's report.
import type { ContractBox } from "../contract_box.js";
import { byId, element, type Child } from "../dom.js";
import { Engine } from "../engine.js";
import type { ContractFacts } from "../jobs.js";
import { batchView } from "../report/batch_view.js";
import { count } from "../report/elements.js";
import { keep, recall } from "../storage.js";
import { goTo } from "../tabs.js";
import type { Outcome } from "./jobs.js";

const MOST_COLUMN_BUTTONS = 12;

type Checked = Outcome & { file: string };

function statusOf({ file, report, problem }: Checked): HTMLElement {
  if (!report) {
    return element("p", { className: "problem" }, `${file} was not checked: ${problem}`);
  }
  const { checked, verdicts } = report.summary;
  return element(
    "p",
    {},
    element("strong", {}, file),
    `: ${count(checked)} checked, ${count(verdicts.pass)} passed, ` +
      `${count(verdicts.review)} to review, ${count(verdicts.fail)} failed.`,
  );
}

export class BatchView {
  #files: File[] = [];
  #checked: Checked[] = [];
  #engine?: Engine;
  #canCheck = false;
  readonly #at = byId<HTMLInputElement>("batch-at");
  readonly #tool = byId<HTMLSelectElement>("batch-tool");
  readonly #shown = byId<HTMLSelectElement>("batch-shown");
  readonly #progress = byId<HTMLProgressElement>("batch-progress");

  constructor(private readonly contract: ContractBox) {
    const input = byId<HTMLInputElement>("batch-file");
    input.onchange = () => {
      this.take([...(input.files ?? [])]);
      input.value = "";
    };
    this.#at.value = recall("batch-at") ?? "";
    this.#at.oninput = () => this.#readAt(this.#at.value);
    this.#tool.onchange = () => void this.#check();
    this.#shown.onchange = () => this.#showChosen();
    contract.onChange((facts) => this.#takeContract(facts));
    document.ondragover = (event) => this.#follow(event, true);
    document.ondragleave = (event) => this.#follow(event, false);
    document.ondrop = (event) => {
      if (this.#follow(event, false)) {
        goTo("batch");
        this.take([...(event.dataTransfer?.files ?? [])]);
      }
    };
  }

  /** Returns whether files are being dragged; text is left to the boxes. */
  #follow(event: DragEvent, isOver: boolean): boolean {
    const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
    if (hasFiles) {
      event.preventDefault();
      document.body.classList.toggle("dragging", isOver);
    }
    return hasFiles;
  }

  /** An entry for each file, or nothing if there is none. */
  get report(): object[] | undefined {
    const entries = this.#files.map(({ name }, index) => {
      const { report, problem } = this.#checked[index] ?? {
        problem: "it has not been checked yet",
      };
      return { file: name, problem, ...report };
    });
    return entries.length > 0 ? entries : undefined;
  }

  take(files: File[]): void {
    if (files.length === 0) {
      return;
    }
    this.#files = files;
    this.#shown.replaceChildren(...files.map(({ name }) => element("option", {}, name)));
    byId("batch-shown-label").hidden = files.length === 1;
    byId("batch-reading").hidden = false;
    void this.#check();
  }

  #readAt(pointer: string): void {
    this.#at.value = pointer;
    keep("batch-at", pointer);
    void this.#check();
  }

  #takeContract(facts?: ContractFacts): void {
    this.#canCheck = facts !== undefined;
    if (facts) {
      const chosen = this.#tool.value;
      this.#tool.replaceChildren(
        new Option("As each record says", ""),
        ...facts.tools.map((name) => new Option(name, name, false, name === chosen)),
      );
      byId("batch-tool-label").hidden = facts.tools.length < 2;
    }
    void this.#check();
  }

  /** The files get a worker of their own, so that typing stays quick and a change can end it. */
  async #check(): Promise<void> {
    this.#engine?.stop();
    this.#checked = [];
    this.#progress.hidden = true;
    this.#showChosen();
    if (this.#files.length === 0) {
      return;
    }
    if (!this.#canCheck) {
      return this.#showStatus("The batch waits for the contract, which can't be used yet.");
    }
    const engine = (this.#engine = new Engine((share) => (this.#progress.value = share)));
    const schema = this.contract.text;
    const reading = { at: this.#at.value || undefined, tool: this.#tool.value || undefined };
    for (const [index, file] of this.#files.entries()) {
      Object.assign(this.#progress, { value: 0, hidden: false });
      this.#showStatus(`Checking ${file.name}…`);
      const outcome = await engine
        .run("batch", schema, file, reading)
        .catch(({ message }: Error) => ({ problem: message, columns: [] }));
      if (engine !== this.#engine || !this.#canCheck) {
        return;
      }
      this.#checked.push({ file: file.name, ...outcome });
      if (index === this.#shown.selectedIndex) {
        this.#showChosen();
      }
    }
    this.#progress.hidden = true;
    this.#showStatus();
    engine.stop();
  }

  #showStatus(...notes: string[]): void {
    const last = notes.map((note) => element("p", {}, note));
    byId("batch-status").replaceChildren(...this.#checked.map(statusOf), ...last);
  }

  #showChosen(): void {
    const chosen: Checked | undefined = this.#checked[this.#shown.selectedIndex];
    const data = chosen?.report && { schema: "the contract", ...chosen.report };
    byId("batch-results").replaceChildren(data ? batchView(data, { isNested: true }) : "");
    byId("batch-advice").replaceChildren(...(chosen ? this.#advice(chosen) : []));
    if (chosen) {
      byId("batch-columns").replaceChildren(...chosen.columns.map((column) => new Option(column)));
    }
  }

  #advice({ report, columns }: Checked): Child[] {
    const offer = (pointer: string): HTMLElement => {
      const onclick = (): void => {
        this.#readAt(pointer);
        this.#at.focus();
      };
      return element("button", { type: "button", onclick }, `Check ${pointer}`);
    };
    if (report?.suggested_at !== undefined) {
      return ["The first records fail, but a part of them fits.", offer(report.suggested_at)];
    }
    const rest = columns.length - MOST_COLUMN_BUTTONS;
    const others = rest > 0 ? `The box above offers ${count(rest)} more.` : "";
    return report ? [] : [...columns.slice(0, MOST_COLUMN_BUTTONS).map(offer), others];
  }
}
