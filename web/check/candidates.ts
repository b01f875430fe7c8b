// The boxes for candidate outputs, and the verdicts beside each.
import type { Result, Verdict } from "../../bindings/js/dist/index.js";
import { badge, byId, code, element } from "../dom.js";
import { Editor } from "../editor.js";
import { showNotes } from "../findings.js";

const CONTENT_TONES: Record<string, Verdict> = {
  CONTENT_PRESENT: "pass",
  THIN_CONTENT: "review",
  VALID_BUT_EMPTY: "fail",
};
const GATE_WORDS: Record<Verdict, string> = {
  pass: "Gate: open",
  review: "Gate: review",
  fail: "Gate: shut",
};

function badgesFor({ valid, content, verdict }: Result): HTMLElement[] {
  return [
    valid ? badge("Schema: PASS", "pass") : badge("Schema: FAIL", "fail"),
    ...(content ? [badge(content, CONTENT_TONES[content])] : []),
    badge(GATE_WORDS[verdict], verdict),
  ];
}

class Candidate {
  readonly box: Editor;
  readonly removeButton = element("button", { type: "button", className: "remove" }, "Remove");
  readonly #label = element("h3");
  readonly #verdicts = element("span", { className: "verdicts", role: "status" });
  readonly #findings = element("ul", { className: "findings" });
  readonly #hash = element("p", { className: "hash" });
  readonly view = element("div", { className: "candidate" });

  constructor(text: string, onChange: () => void) {
    this.box = new Editor({ label: "Candidate", text, onChange });
    const heading = element("div", { className: "controls" });
    heading.append(this.#label, this.#verdicts, this.removeButton);
    this.view.append(heading, this.box.element, this.#findings, this.#hash);
  }

  number(place: number): void {
    this.box.label = this.#label.textContent = `Candidate ${place}`;
    this.removeButton.ariaLabel = `Remove candidate ${place}`;
  }

  show(result: Result | undefined): void {
    const badges = result ? badgesFor(result) : [];
    // A screen reader speaks each change, so a verdict that stays is left alone.
    if (badges.map((made) => made.textContent).join("") !== this.#verdicts.textContent) {
      this.#verdicts.replaceChildren(...badges);
    }
    const findings = (result?.results ?? (result ? [result] : [])).flatMap((one) => one.findings);
    showNotes(
      this.#findings,
      this.box,
      findings.map((finding) => ({
        ...finding,
        label: `${finding.code}, ${finding.severity}`,
        pointer: finding.instance_location,
      })),
    );
    if (result?.findings_omitted) {
      this.#findings.append(element("li", {}, `and ${result.findings_omitted} more`));
    }
    this.#hash.replaceChildren(...(result?.sha256 ? ["Hash ", code(result.sha256)] : []));
  }
}

export class Candidates {
  #all: Candidate[] = [];
  readonly #addButton = byId("add-candidate");

  constructor(private readonly onChange: () => void) {
    this.#addButton.onclick = () => this.add("").focus();
  }

  get texts(): string[] {
    return this.#all.map((candidate) => candidate.box.text);
  }

  add(text: string): Editor {
    const candidate = new Candidate(text, this.onChange);
    candidate.removeButton.onclick = () => {
      this.#keep(this.#all.filter((other) => other !== candidate));
      this.#addButton.focus();
    };
    this.#keep([...this.#all, candidate]);
    return candidate.box;
  }

  replace(texts: string[]): void {
    this.#keep([]);
    texts.forEach((text) => this.add(text));
  }

  show(results: (Result | undefined)[]): void {
    this.#all.forEach((candidate, index) => candidate.show(results[index]));
  }

  #keep(kept: Candidate[]): void {
    this.#all = kept;
    kept.forEach((candidate, index) => candidate.number(index + 1));
    byId("candidates").replaceChildren(...kept.map((candidate) => candidate.view));
    this.onChange();
  }
}
