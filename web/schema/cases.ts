// Generated test cases, to browse, try and download.
import { badge, byId, code, download, element, pathOf, table } from "../dom.js";
import type { Engine } from "../engine.js";
import type { CaseList } from "./jobs.js";

const LONGEST_VALUE_SHOWN = 160;

function shortened(text: string): string {
  return text.length > LONGEST_VALUE_SHOWN ? `${text.slice(0, LONGEST_VALUE_SHOWN)}…` : text;
}

export class CasesView {
  #list?: CaseList;
  #request?: Promise<CaseList>;
  readonly #filter = byId<HTMLSelectElement>("case-filter");
  readonly #download = byId<HTMLButtonElement>("download-cases");

  constructor(
    private readonly engine: Engine,
    private readonly onTry: (value: string) => void,
  ) {
    this.#filter.onchange = () => this.#showTable();
    this.#download.onclick = () => download("cases.jsonl", this.#list?.lines ?? "");
  }

  /** Cases for another contract would mislead. */
  clear(status = ""): void {
    this.#list = this.#request = undefined;
    byId("coverage").textContent = status;
    this.#showTable();
  }

  async generate(schema: string): Promise<void> {
    this.clear("Generating…");
    const request = (this.#request = this.engine.run("cases", schema));
    const answer = await request.catch((error: Error) => error);
    if (request !== this.#request) {
      return;
    }
    if (answer instanceof Error) {
      this.clear(`No cases: ${answer.message}`);
      return;
    }
    const { valid_cases, invalid_cases, assertions, assertions_covered } = answer.coverage;
    this.#list = answer;
    byId("coverage").textContent =
      `${valid_cases} valid and ${invalid_cases} invalid cases cover ` +
      `${assertions_covered} of the contract's ${assertions} assertions.`;
    this.#showTable();
  }

  #showTable(): void {
    const wanted = this.#filter.value;
    const rows = (this.#list?.cases ?? [])
      .filter(({ valid }) => wanted === "all" || valid === (wanted === "valid"))
      .map(({ id, valid, instance_location, description, text }) => [
        valid ? badge("valid", "pass") : badge("invalid", "fail"),
        pathOf(instance_location),
        description,
        code(shortened(text)),
        element("button", { ariaLabel: `Try ${id}`, onclick: () => this.onTry(text) }, "Try"),
      ]);
    this.#download.disabled = byId("cases").hidden = !this.#list;
    byId("cases").replaceChildren(table(["Label", "Path", "Case", "Value", "Use"], rows));
  }
}
