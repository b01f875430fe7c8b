// What changes between the contract and a second schema, with values that show it.
import type { DiffPlace, Verdict } from "../../bindings/js/dist/index.js";
import type { Trial } from "../check/work.js";
import { badge, byId, element, pathOf, table, type Child } from "../dom.js";
import { Editor } from "../editor.js";
import { latestOnly, type Engine } from "../engine.js";
import { showNotes, type Note } from "../findings.js";
import type { ContractFacts } from "../jobs.js";
import { oneTabStop } from "../roving.js";
import { keep, recall } from "../storage.js";
import type { Direction } from "./jobs.js";
import { aside, excerpt, keptChoice, keptSwitch, NO_CONTRACT, tryButton } from "./parts.js";
import { Task } from "./task.js";

const BADGES: Record<Direction["verdict"], [string, Verdict]> = {
  compatible: ["Compatible", "pass"],
  breaking: ["Breaking", "fail"],
  unknown: ["Undecided", "review"],
};

const DIRECTIONS = [
  { name: "backward", title: "Backward: does old data still fit?", from: "old", to: "new" },
  { name: "forward", title: "Forward: can old readers take new data?", from: "new", to: "old" },
] as const;
type Question = (typeof DIRECTIONS)[number];

function conclusion({ verdict }: Direction, { from, to }: Question, declaredOnly: boolean): string {
  const proviso = declaredOnly ? ", if it holds only declared members" : "";
  return {
    compatible: `It is proved that every value of the ${from} schema fits the ${to} one${proviso}.`,
    breaking: `Each example fits the ${from} schema and breaks the ${to} one.`,
    unknown: "There is neither a proof nor an example, so the change may break something.",
  }[verdict];
}

function placeOf({ instance_location, tool, part }: DiffPlace): HTMLElement {
  const owner = tool === undefined ? [] : [aside(part ? `the result of ${tool}` : tool)];
  return element("span", {}, pathOf(instance_location), ...owner);
}

function undecidedTable({ unknown }: Direction): Child[] {
  const rows = unknown.map((place) => [
    placeOf(place),
    element("span", {}, place.message, aside(place.keyword_location)),
  ]);
  return rows.length > 0 ? [table(["Path", "Undecided, because"], rows)] : [];
}

function capNote({ stopped_at }: Direction): Child[] {
  const note = `The search stops at ${stopped_at} examples, so more may have changed.`;
  return stopped_at ? [element("p", {}, note)] : [];
}

function faultsOf({ error, warnings }: ContractFacts): Note[] {
  return error
    ? [{ ...error, label: "the second schema can't be used", severity: "high" }]
    : warnings.map((warning) => ({ ...warning, label: "warning", severity: "medium" }));
}

export class DiffView {
  readonly #task = new Task();
  readonly #editor: Editor;
  readonly #role = keptChoice("second-role", () => this.#compare());
  readonly #formats = keptSwitch("diff-formats", () => this.#compare());
  readonly #declaredOnly = keptSwitch("diff-declared", () => this.#compare());
  #contract?: string;
  /** The second schema's text while it can be used, or else what to say in place of a diff. */
  #second: { text: string } | { status: string } = { status: "" };

  constructor(
    engine: Engine,
    private readonly onTry: (trial: Trial) => void,
  ) {
    const inspect = latestOnly(
      () => engine.run("inspect", this.#editor.text),
      (answer) => this.#takeSecond(answer),
    );
    this.#editor = new Editor({
      label: "Second schema",
      text: recall("second-schema") ?? "",
      hint: "Paste or drop another version of the contract",
      onChange: () => {
        keep("second-schema", this.#editor.text);
        this.#second = { status: "" };
        this.#compare();
        inspect();
      },
    });
    oneTabStop(byId("second-notes"));
    byId("second-schema").append(this.#editor.element);
    inspect();
  }

  use(contract: string | undefined): void {
    this.#contract = contract;
    this.#compare();
  }

  #takeSecond(facts: ContractFacts | Error): void {
    const { text } = this.#editor;
    const isEmpty = text.trim() === "";
    const hasFailed = facts instanceof Error;
    showNotes(byId("second-notes"), this.#editor, isEmpty || hasFailed ? [] : faultsOf(facts));
    if (hasFailed) {
      this.#second = { status: `No comparison: ${facts.message}` };
    } else {
      this.#second = isEmpty || facts.error ? { status: "" } : { text };
    }
    this.#compare();
  }

  #clear(status: string): void {
    this.#task.cancel();
    byId("diff-status").textContent = status;
    byId("diff").replaceChildren();
  }

  #compare(): void {
    const contractIsNew = this.#role.value === "old";
    if ("status" in this.#second) {
      return this.#clear(this.#second.status);
    }
    if (this.#contract === undefined) {
      return this.#clear(NO_CONTRACT);
    }
    const pair = [this.#second.text, this.#contract];
    const [older, newer] = contractIsNew ? pair : pair.reverse();
    const formats = this.#formats.checked ? ("assert" as const) : undefined;
    const options = { formats, declared_only: this.#declaredOnly.checked };
    this.#clear("Comparing…");
    void this.#task.run(
      (engine) => engine.run("diff", older, newer, options),
      (answer) => {
        if (answer instanceof Error) {
          return this.#clear(`No comparison: ${answer.message}`);
        }
        const age = contractIsNew ? "new" : "old";
        this.#clear(`The contract is the ${age} schema. Examples are tried against it.`);
        byId("diff").append(...DIRECTIONS.map((one) => this.#direction(answer[one.name], one)));
      },
    );
  }

  #direction(answer: Direction, question: Question): HTMLElement {
    const sentence = conclusion(answer, question, this.#declaredOnly.checked);
    return element(
      "div",
      { id: `diff-${question.name}`, className: "part" },
      element("h3", {}, question.title),
      element("p", {}, badge(...BADGES[answer.verdict]), ` ${sentence}`),
      ...this.#changeTable(answer, question),
      ...capNote(answer),
      ...undecidedTable(answer),
    );
  }

  #changeTable({ witnesses }: Direction, { name, to }: Question): Child[] {
    const formats = this.#formats.checked ? "assert" : undefined;
    const rows = witnesses.map((witness, index) => {
      const { message, undeclared, text, tool, part } = witness;
      const onTry = (): void => this.onTry({ text, tool, formats });
      const caveat = undeclared ? [aside("The example has a member that is not declared.")] : [];
      return [
        placeOf(witness),
        element("span", {}, message, ...caveat),
        excerpt(text),
        // A candidate is checked as a tool's arguments, and never as its result.
        part ? "" : tryButton(`${name} example ${index + 1}`, onTry),
      ];
    });
    return rows.length > 0
      ? [table(["Path", `The ${to} schema says`, "Example", "Use"], rows)]
      : [];
  }
}
