// The contract's faults, by itself or for a provider, and the form of it that the provider takes.
import type { Conversion, Lint, Target } from "../../bindings/js/dist/index.js";
import { counted } from "../check/words.js";
import { badge, byId, code, download, element, type Child } from "../dom.js";
import type { Editor } from "../editor.js";
import { listNotes, type Note } from "../findings.js";
import { oneTabStop } from "../roving.js";
import type { Fitness } from "./jobs.js";
import { keptChoice, NO_CONTRACT } from "./parts.js";
import { Task } from "./task.js";

/** build.mjs takes these from the schema of the core's requests. */
declare const TARGETS: Target[];

function lintSummary({ target, errors, warnings, omitted }: Lint): Child[] {
  const tone = errors > 0 ? "fail" : warnings > 0 ? "review" : "pass";
  const counts = `${counted(errors, "error")}, ${counted(warnings, "warning")}`;
  return [
    badge(tone === "pass" ? "No fault found" : counts, tone),
    target ? ` for ${target}.` : " in the contract itself.",
    omitted > 0 ? ` ${counted(omitted, "finding")} could not be listed.` : "",
  ];
}

function lintNotes({ findings }: Lint): Note[] {
  return findings.map(({ severity, keyword_location, message, mend, line, column }) => ({
    label: severity,
    severity: severity === "error" ? "high" : "medium",
    pointer: keyword_location,
    message: mend ? `${message}. To mend it, ${mend}.` : message,
    line,
    column,
  }));
}

function conversionSummary(conversion: Conversion): Child[] {
  if (!conversion.converted) {
    return [badge("Not converted", "fail"), ` This can't be expressed for ${conversion.target}:`];
  }
  const omitted = conversion.omitted ?? 0;
  const count = conversion.given_up.length + omitted;
  if (count === 0) {
    return [badge("Converted", "pass"), " No constraint was changed or lost."];
  }
  return [
    badge(`Converted with ${counted(count, "change")}`, "review"),
    " Check replies against the original, with ",
    code(`assay check --for ${conversion.target}`),
    ".",
    omitted > 0 ? ` ${counted(omitted, "change")} could not be listed.` : "",
  ];
}

function conversionNotes(conversion: Conversion): Note[] {
  return conversion.converted
    ? conversion.given_up.map((note) => ({ ...note, label: "changed", severity: "medium" }))
    : [{ ...conversion.refusal, label: "refused", severity: "high" }];
}

export class ProviderView {
  readonly #task = new Task();
  readonly #choice: HTMLSelectElement;
  readonly #converted = byId("converted");
  #schema?: string;

  constructor(private readonly contractEditor: Editor) {
    byId("provider").append(...TARGETS.map((target) => element("option", {}, target)));
    this.#choice = keptChoice("provider", () => this.use(this.#schema));
    oneTabStop(byId("lint-findings"));
    oneTabStop(byId("conversion-notes"));
    byId("copy-converted").onclick = () => this.#copy();
    byId("download-converted").onclick = () =>
      download(`${this.#choice.value}.schema.json`, `${this.#converted.textContent}\n`);
  }

  use(schema: string | undefined): void {
    this.#schema = schema;
    this.#clear(schema === undefined ? NO_CONTRACT : "Checking…");
    if (schema !== undefined) {
      const target = TARGETS.find((name) => name === this.#choice.value);
      void this.#task.run(
        (engine) => engine.run("fitness", schema, target),
        (answer) => (answer instanceof Error ? this.#clear(answer.message) : this.#show(answer)),
      );
    }
  }

  #clear(status: string): void {
    this.#task.cancel();
    byId("lint-status").textContent = status;
    byId("lint-findings").replaceChildren();
    byId("copy-status").textContent = "";
    byId("conversion").hidden = true;
  }

  #show({ lint, conversion }: Fitness): void {
    byId("lint-status").replaceChildren(...lintSummary(lint));
    listNotes(byId("lint-findings"), this.contractEditor, lintNotes(lint));
    if (conversion) {
      byId("conversion").hidden = false;
      byId("conversion-status").replaceChildren(...conversionSummary(conversion));
      listNotes(byId("conversion-notes"), this.contractEditor, conversionNotes(conversion));
      byId("converted-box").hidden = !conversion.converted;
      this.#converted.textContent = conversion.converted ? String(conversion.schema) : "";
    }
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.#converted.textContent ?? "");
      byId("copy-status").textContent = "Copied.";
    } catch {
      getSelection()?.selectAllChildren(this.#converted);
      byId("copy-status").textContent =
        "The browser refused. The text is selected for you to copy.";
    }
  }
}
