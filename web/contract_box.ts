// The contract, which every job uses, with its hash and its faults beside it.
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { latestOnly, type Engine } from "./engine.js";
import { showNotes, type Note } from "./findings.js";
import type { ContractFacts } from "./jobs.js";
import { oneTabStop } from "./roving.js";

/** It is given nothing while the contract can't be used. */
type Listener = (facts: ContractFacts | undefined) => void;

export class ContractBox {
  readonly editor: Editor;
  readonly #listeners: Listener[] = [];

  constructor(engine: Engine, onEdit: () => void) {
    const inspect = latestOnly(
      () => engine.run("inspect", this.text),
      (answer) => this.#show(answer),
    );
    const onChange = (): void => {
      onEdit();
      inspect();
    };
    this.editor = new Editor({ label: "Contract", onChange });
    byId("contract").append(this.editor.element);
    oneTabStop(byId("contract-notes"));
    this.#offerFile();
    inspect();
  }

  #offerFile(): void {
    const input = byId<HTMLInputElement>("contract-file");
    byId("open-contract").onclick = () => input.click();
    input.onchange = async () => {
      if (input.files?.length) {
        await this.editor.open([...input.files]);
        input.value = "";
      }
    };
  }

  get text(): string {
    return this.editor.text;
  }

  onChange(listener: Listener): void {
    this.#listeners.push(listener);
  }

  #show(answer: ContractFacts | Error): void {
    const facts: ContractFacts =
      answer instanceof Error
        ? {
            error: { message: answer.message, pointer: "", line: 1, column: 1 },
            warnings: [],
            tools: [],
          }
        : answer;
    const notes: Note[] = facts.error
      ? [{ ...facts.error, label: "the contract can't be used", severity: "high" }]
      : facts.warnings.map((warning) => ({ ...warning, label: "warning", severity: "medium" }));
    byId("contract-hash").textContent = facts.sha256 ?? "none";
    byId("contract-notes").classList.toggle("broken", facts.error !== undefined);
    showNotes(byId("contract-notes"), this.editor, notes);
    this.#listeners.forEach((listener) => listener(facts.error ? undefined : facts));
  }
}
