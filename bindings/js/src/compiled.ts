// Keeps a bounded number of schemas compiled. Finalizers don't run within a long synchronous loop,
// so they could not keep memory flat; a schema that has been put out is simply compiled again.
import { core } from "./core.js";
import type { Text } from "./serialize.js";

const MOST_COMPILED = 256;

const live = new Set<Compiled>();

export class Compiled {
  #session = 0;
  #wasUsed = false;
  /** The JSON text of its warnings and the names of its tools. */
  readonly facts: string;

  constructor(
    readonly schema: Text,
    readonly options: string,
  ) {
    this.facts = this.#compile();
  }

  get session(): number {
    if (this.#session === 0) {
      this.#compile();
    }
    this.#wasUsed = true;
    return this.#session;
  }

  #compile(): string {
    Compiled.#makeRoom();
    const { session, facts } = core().compile(this.schema, this.options);
    this.#session = session;
    live.add(this);
    return facts;
  }

  /** Puts out the oldest that has not been used since it was last passed over. */
  static #makeRoom(): void {
    for (const oldest of live) {
      if (live.size < MOST_COMPILED) {
        return;
      }
      live.delete(oldest);
      if (oldest.#wasUsed) {
        oldest.#wasUsed = false;
        live.add(oldest);
      } else {
        core().release(oldest.#session);
        oldest.#session = 0;
      }
    }
  }
}
