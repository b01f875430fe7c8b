// The job of checking a few replies, again whenever the text changes.
import type { ContractBox } from "../contract_box.js";
import { latestOnly, type Engine } from "../engine.js";
import { Candidates } from "./candidates.js";
import { showDrift } from "./drift.js";
import type { Judgement } from "./jobs.js";

export class CheckView {
  readonly candidates: Candidates;
  /** What the downloaded report says of the candidates. */
  report?: Judgement & { candidates: string[] };

  constructor(engine: Engine, contract: ContractBox) {
    const judge = latestOnly(
      () => engine.run("judge", contract.text, this.candidates.texts),
      (answer) => this.#show(answer instanceof Error ? { results: [] } : answer),
    );
    this.candidates = new Candidates(judge);
    contract.onChange(judge);
  }

  tryValue(text: string): void {
    this.candidates.add(text).focus();
  }

  #show(judgement: Judgement): void {
    this.report = { candidates: this.candidates.texts, ...judgement };
    this.candidates.show(judgement.results);
    showDrift(judgement.drift);
  }
}
