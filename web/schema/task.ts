// Work that may be slow. It has a worker of its own, which is ended when its question goes stale.
import { Engine } from "../engine.js";

export class Task {
  #engine?: Engine;
  #isBusy = false;

  /** What is under way is never shown, since a stopped engine does not answer. */
  cancel(): void {
    if (this.#isBusy) {
      this.#engine?.stop();
      this.#engine = undefined;
      this.#isBusy = false;
    }
  }

  async run<Answer>(
    ask: (engine: Engine) => Promise<Answer>,
    show: (answer: Answer | Error) => void,
  ): Promise<void> {
    this.cancel();
    const engine = (this.#engine ??= new Engine());
    this.#isBusy = true;
    const answer = await ask(engine).catch((error: Error) => error);
    if (engine === this.#engine) {
      this.#isBusy = false;
      show(answer);
    }
  }
}
