// Generated test cases, to browse, try and download, with what they leave uncovered.
import { counted } from "../check/words.js";
import type { Trial } from "../check/work.js";
import { badge, byId, download, element, pathOf, table, type Child } from "../dom.js";
import type { CaseList } from "./jobs.js";
import { aside, excerpt, NO_CONTRACT, tryButton } from "./parts.js";
import { Task } from "./task.js";

/** build.mjs takes this from the schema of the core's requests. */
declare const MOST_CASES: number;

/** The list grows by steps, since a table of thousands of rows is slow to lay out. */
const GROWTH = 4;

function coverageText({ cases, coverage }: CaseList): string {
  const { valid_cases, invalid_cases, assertions, assertions_covered, cases_omitted } = coverage;
  const sentences = [
    `${valid_cases} valid and ${invalid_cases} invalid cases cover ${assertions_covered} of ` +
      `${counted(assertions, "assertion")}.`,
  ];
  if (cases_omitted > 0) {
    sentences.push(`The limit of ${counted(cases.length, "case")} left out ${cases_omitted} more.`);
  }
  if (!coverage.complete) {
    sentences.push("The search ran out of steps before it was done.");
  }
  return sentences.join(" ");
}

/** Where a member is missing, the place is its object, whose other members say nothing. */
function changeOf({ valid, keyword, member }: CaseList["cases"][number]): Child {
  const isLeftOut = member === undefined || (!valid && keyword === "required");
  return isLeftOut ? aside("the member is left out") : excerpt(member);
}

function gapRow(gap: CaseList["coverage"]["gaps"][number]): Child[] {
  const member = gap.member === undefined ? [] : [aside(`for ${JSON.stringify(gap.member)}`)];
  return [element("span", {}, pathOf(gap.keyword_location), ...member), gap.message];
}

export class CasesView {
  readonly #task = new Task();
  readonly #tool = byId<HTMLSelectElement>("case-tool");
  readonly #filter = byId<HTMLSelectElement>("case-filter");
  #schema?: string;
  #list?: CaseList;

  constructor(private readonly onTry: (trial: Trial) => void) {
    this.#tool.onchange = byId("generate-cases").onclick = () => this.#generate();
    this.#filter.onchange = () => this.#showTable();
    byId("more-cases").onclick = () => this.#generate(this.#nextLimit);
    byId("download-cases").onclick = () => download("cases.jsonl", this.#list?.lines ?? "");
  }

  /** Cases for another contract would mislead, so they go. */
  use(schema: string | undefined, tools: string[]): void {
    this.#schema = schema;
    const chosen = this.#tool.value;
    this.#tool.replaceChildren(
      ...tools.map((name) => element("option", { value: name, selected: name === chosen }, name)),
    );
    byId("case-tool-choice").hidden = tools.length < 2;
    byId<HTMLButtonElement>("generate-cases").disabled = schema === undefined;
    this.#clear(schema === undefined ? NO_CONTRACT : "");
  }

  get #chosenTool(): string | undefined {
    return this.#tool.length > 0 ? this.#tool.value : undefined;
  }

  get #nextLimit(): number {
    const made = this.#list?.cases.length ?? 0;
    return Math.min(made + (this.#list?.coverage.cases_omitted ?? 0), made * GROWTH, MOST_CASES);
  }

  #clear(status: string): void {
    this.#task.cancel();
    this.#list = undefined;
    byId("coverage").textContent = status;
    byId("case-results").hidden = true;
  }

  #generate(max?: number): void {
    const schema = this.#schema ?? "";
    this.#clear("Generating…");
    void this.#task.run(
      (engine) => engine.run("cases", schema, { max, tool: this.#chosenTool }),
      (answer) =>
        answer instanceof Error ? this.#clear(`No cases: ${answer.message}`) : this.#show(answer),
    );
  }

  #show(list: CaseList): void {
    const { gaps } = list.coverage;
    this.#list = list;
    byId("coverage").textContent = coverageText(list);
    byId("case-results").hidden = false;
    byId("more-cases").hidden = this.#nextLimit <= list.cases.length;
    byId("more-cases").textContent = `Raise the limit to ${this.#nextLimit.toLocaleString("en")}`;
    byId("gaps-part").hidden = gaps.length === 0;
    byId("gaps").replaceChildren(table(["Assertion", "Why it has no case"], gaps.map(gapRow)));
    this.#showTable();
  }

  #showTable(): void {
    const wanted = this.#filter.value;
    // The labels hold with formats asserted. Under `not` or `oneOf`, even a valid one needs that.
    const options = { tool: this.#chosenTool, formats: "assert" } as const;
    const rows = (this.#list?.cases ?? [])
      .filter(({ valid }) => wanted === "all" || valid === (wanted === "valid"))
      .map((made) => [
        made.valid ? badge("valid", "pass") : badge("invalid", "fail"),
        element("span", {}, pathOf(made.instance_location), aside(made.description)),
        changeOf(made),
        tryButton(made.id, () => this.onTry({ text: made.text, ...options })),
      ]);
    byId("cases").replaceChildren(table(["Label", "Case", "Value", "Use"], rows));
  }
}
