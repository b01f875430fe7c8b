// The list of examples and of the user's own work. An example never changes: the first edit makes
// it a new piece of the user's work, so that no choice from the list loses anything.
import { byId, element } from "./dom.js";
import { EXAMPLES, FIRST_TITLE, type Work } from "./examples.js";
import { forgetAll, isAllKept, keep, recall, whenKeeping } from "./storage.js";

/** The boxes, which keep their own text across reloads. */
export interface Desk {
  read(): Work;
  write(work: Work): void;
}

const CLEARING_QUESTION = "Remove all your work from this browser? This can't be undone.";

function membersThatAreSet(members: object): [string, unknown][] {
  return Object.entries(members)
    .filter(([, value]) => value)
    .sort(([one], [other]) => one.localeCompare(other));
}

/** Equal work gives equal text, whichever defaults are spelled out. */
function fingerprint({ candidates, ...rest }: Work): string {
  const trials = candidates.map((trial) => (typeof trial === "string" ? { text: trial } : trial));
  return JSON.stringify([rest, ...trials].map(membersThatAreSet));
}

function exampleCalled(title: string): Work | undefined {
  return Object.hasOwn(EXAMPLES, title) ? EXAMPLES[title] : undefined;
}

function group(label: string, titles: string[]): HTMLElement[] {
  const options = titles.map((title) => element("option", {}, title));
  return options.length > 0 ? [element("optgroup", { label }, ...options)] : [];
}

export class Shelf {
  readonly #choice = byId<HTMLSelectElement>("example");
  #chosen = recall<string>("chosen") ?? FIRST_TITLE;
  /** Each piece of the user's work as it was last left, by its title. */
  #own = recall<Record<string, Work>>("shelf") ?? {};

  constructor(private readonly desk: Desk) {
    this.#choice.onchange = () => this.#open(this.#choice.value);
    byId("clear-work").onclick = () => {
      if (confirm(CLEARING_QUESTION)) {
        forgetAll();
        location.reload();
      }
    };
    whenKeeping(() => this.#follow());
    this.#list();
    this.#follow();
  }

  #follow(): void {
    const example = exampleCalled(this.#chosen);
    if (example && fingerprint(example) !== fingerprint(this.desk.read())) {
      const title = this.#freeTitle();
      this.#putAway(title);
      this.#choose(title);
    }
    byId("storage-notice").hidden = isAllKept();
  }

  /** The page may be open twice, so what the other copy has put away is read again. */
  #allOwn(): Record<string, Work> {
    const stored = recall<Record<string, Work>>("shelf");
    return isAllKept() ? { ...this.#own, ...stored } : { ...stored, ...this.#own };
  }

  #freeTitle(): string {
    const count = Object.keys(this.#allOwn()).length;
    return count === 0 ? "My work" : `My work ${count + 1}`;
  }

  #putAway(title: string): void {
    this.#own = { ...this.#allOwn(), [title]: this.desk.read() };
    keep("shelf", this.#own);
  }

  #open(title: string): void {
    if (!exampleCalled(this.#chosen)) {
      this.#putAway(this.#chosen);
    }
    this.desk.write(exampleCalled(title) ?? this.#own[title]);
    this.#choose(title);
  }

  #choose(title: string): void {
    this.#chosen = title;
    keep("chosen", title);
    this.#list();
  }

  #list(): void {
    this.#choice.replaceChildren(
      ...group("Kept in this browser", Object.keys(this.#own)),
      ...group("Examples", Object.keys(EXAMPLES)),
    );
    this.#choice.value = this.#chosen;
  }
}
