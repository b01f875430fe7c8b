// The list of candidates, from which a removal can be undone.
import { byId } from "../dom.js";
import type { Editor } from "../editor.js";
import { Candidate, type CandidateListeners } from "./candidate.js";
import type { Outcome } from "./jobs.js";
import type { Trial } from "./work.js";

export class Candidates {
  #all: Candidate[] = [];
  #removed: { candidate: Candidate; index: number }[] = [];
  readonly #undoButton = byId("undo-removal");

  constructor(private readonly listeners: CandidateListeners) {
    byId("add-candidate").onclick = () => this.add({ text: "" }).focus();
    this.#undoButton.onclick = () => this.#putBack();
  }

  get trials(): Trial[] {
    return this.#all.map((candidate) => candidate.trial);
  }

  set trials(trials: Trial[]) {
    this.#removed = [];
    this.#all = trials.map((trial) => this.#make(trial));
    this.#arrange();
  }

  add(trial: Trial): Editor {
    const candidate = this.#make(trial);
    this.#all.push(candidate);
    this.#arrange();
    return candidate.box;
  }

  show(outcomes: (Outcome | undefined)[], tools: string[]): void {
    this.#all.forEach((candidate, index) => candidate.show(outcomes[index], tools));
  }

  #make(trial: Trial): Candidate {
    const candidate = new Candidate(trial, this.listeners);
    candidate.removeButton.onclick = () => {
      const index = this.#all.indexOf(candidate);
      this.#all.splice(index, 1);
      this.#removed.push({ candidate, index });
      this.#arrange();
      this.#undoButton.focus();
    };
    return candidate;
  }

  #putBack(): void {
    const last = this.#removed.pop();
    if (last) {
      // The contract may have changed since it had its verdict.
      last.candidate.show(undefined, []);
      this.#all.splice(last.index, 0, last.candidate);
      this.#arrange();
      last.candidate.box.focus();
    }
  }

  #arrange(): void {
    this.#all.forEach((candidate, index) => candidate.number(index + 1));
    byId("candidates").replaceChildren(...this.#all.map((candidate) => candidate.view));
    const last = this.#removed.at(-1);
    this.#undoButton.hidden = !last;
    this.#undoButton.textContent = last ? `Undo removing candidate ${last.index + 1}` : "";
    this.listeners.onChange();
  }
}
