// The list of examples and of the user's own work. An example never changes: the first edit makes
// it a new piece of the user's work, so that no choice from the list loses anything.
import { byId, element } from "./dom.js";
import { EXAMPLES, FIRST_TITLE, type Work } from "./examples.js";
import { forgetAll, keep, recall } from "./storage.js";

/** The boxes that hold the chosen work. */
export interface Desk {
  read(): Work;
  write(work: Work): void;
}

const CLEARING_QUESTION = "Remove all your work from this browser? This can't be undone.";

function group(label: string, titles: string[]): HTMLElement[] {
  const options = titles.map((title) => element("option", {}, title));
  return options.length > 0 ? [element("optgroup", { label }, ...options)] : [];
}

export class Shelf {
  readonly #choice = byId<HTMLSelectElement>("example");
  #chosen = FIRST_TITLE;
  #lastSeen = "";
  /** By title, the work that storage has not taken. */
  #unkept: Record<string, Work> = {};

  constructor(private readonly desk: Desk) {
    this.#choice.onchange = () => this.#open(this.#choice.value);
    byId("clear-work").onclick = () => {
      if (confirm(CLEARING_QUESTION)) {
        forgetAll();
        location.reload();
      }
    };
    this.#open(recall("chosen") ?? FIRST_TITLE);
  }

  /** Call it when the text of any box may have changed. */
  save(): void {
    const work = this.desk.read();
    const seen = JSON.stringify(work);
    if (seen === this.#lastSeen) {
      return;
    }
    this.#lastSeen = seen;
    const title = Object.hasOwn(EXAMPLES, this.#chosen) ? this.#freeTitle() : this.#chosen;
    this.#unkept[title] = work;
    if (keep("shelf", this.#own())) {
      this.#unkept = {};
    }
    this.#choose(title);
  }

  /** The page may be open twice, so storage is read again each time. */
  #own(): Record<string, Work> {
    return { ...recall<Record<string, Work>>("shelf"), ...this.#unkept };
  }

  #freeTitle(): string {
    const taken = this.#own();
    let title = "My work";
    for (let number = 2; title in taken; number++) {
      title = `My work ${number}`;
    }
    return title;
  }

  #open(wanted: string): void {
    const all = { ...this.#own(), ...EXAMPLES };
    const title = Object.hasOwn(all, wanted) ? wanted : FIRST_TITLE;
    this.desk.write(all[title]);
    this.#lastSeen = JSON.stringify(this.desk.read());
    this.#choose(title);
  }

  #choose(title: string): void {
    this.#chosen = title;
    keep("chosen", title);
    this.#list();
  }

  #list(): void {
    this.#choice.replaceChildren(
      ...group("Kept in this browser", Object.keys(this.#own())),
      ...group("Examples", Object.keys(EXAMPLES)),
    );
    this.#choice.value = this.#chosen;
  }
}
