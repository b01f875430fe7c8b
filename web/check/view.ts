// The job of checking a few replies, again whenever the text changes.
import type { ContractBox } from "../contract_box.js";
import { byId } from "../dom.js";
import { latestOnly, type Engine } from "../engine.js";
import type { ContractFacts } from "../jobs.js";
import { Candidates } from "./candidates.js";
import { showDrift } from "./drift.js";
import type { Judgement } from "./jobs.js";
import { SettingBoxes } from "./setting.js";
import type { CheckWork, Trial } from "./work.js";

export class CheckView {
  /** What the downloaded report says of the candidates. */
  report?: Judgement & CheckWork & { error?: string };
  readonly #candidates: Candidates;
  readonly #boxes: SettingBoxes;
  /** Nothing while the contract can't be used. */
  #facts: ContractFacts | undefined;

  constructor(engine: Engine, contract: ContractBox, onEdit: () => void) {
    const judge = latestOnly(
      () => engine.run("judge", contract.text, this.#candidates.trials, this.#boxes.setting),
      (answer) => this.#show(answer),
    );
    const onChange = (): void => {
      onEdit();
      judge();
    };
    this.#boxes = new SettingBoxes(onChange);
    this.#candidates = new Candidates({
      onChange,
      showInSource: (range) => this.#boxes.showInSource(range),
    });
    contract.onChange((facts) => {
      this.#facts = facts;
      judge();
    });
  }

  get work(): CheckWork {
    return { candidates: this.#candidates.trials, ...this.#boxes.setting };
  }

  set work({ candidates, source = "", ground = "", policy = "" }: CheckWork) {
    this.#boxes.setting = { source, ground, policy };
    this.#candidates.trials = candidates.map((one) =>
      typeof one === "string" ? { text: one } : one,
    );
  }

  tryValue(trial: Trial): void {
    const box = this.#candidates.add(trial);
    box.focus();
    box.element.scrollIntoView({ block: "center" });
  }

  #show(answer: Judgement | Error): void {
    const judgement: Judgement = answer instanceof Error ? { results: [] } : answer;
    const error = answer instanceof Error ? this.#explain(answer) : undefined;
    this.report = { ...this.work, ...judgement, error };
    byId("check-problem").textContent = error ?? "";
    this.#candidates.show(judgement.results, this.#facts?.tools ?? []);
    showDrift(judgement.drift);
  }

  #explain({ message }: Error): string {
    return `Nothing was checked: ${this.#facts ? message : "the contract can't be used."}`;
  }
}
