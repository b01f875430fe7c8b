// The job of checking a few replies, again whenever the text changes.
import type { ContractBox } from "../contract_box.js";
import { latestOnly, type Engine } from "../engine.js";
import { keep, recall } from "../storage.js";
import { Candidates } from "./candidates.js";
import { showDrift } from "./drift.js";
import type { Judgement } from "./jobs.js";
import type { CheckWork, Trial } from "./work.js";

export class CheckView {
  readonly candidates: Candidates;
  /** What the downloaded report says of the candidates. */
  report?: Judgement & { candidates: string[] };

  constructor(engine: Engine, contract: ContractBox, firstWork: CheckWork) {
    const judge = latestOnly(
      () => engine.run("judge", contract.text, this.candidates.texts),
      (answer) => this.#show(answer instanceof Error ? { results: [] } : answer),
    );
    this.candidates = new Candidates(() => {
      keep("check", this.work);
      judge();
    });
    this.work = recall("check") ?? firstWork;
    contract.onChange(judge);
  }

  get work(): CheckWork {
    return { candidates: this.candidates.texts };
  }

  set work({ candidates }: CheckWork) {
    this.candidates.replace(candidates.map((one) => (typeof one === "string" ? one : one.text)));
  }

  tryValue({ text }: Trial): void {
    this.candidates.add(text).focus();
  }

  #show(judgement: Judgement): void {
    this.report = { candidates: this.candidates.texts, ...judgement };
    this.candidates.show(judgement.results);
    showDrift(judgement.drift);
  }
}
