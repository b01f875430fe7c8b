// What stands under a candidate: each output's findings, grounded values and hash.
import type { Finding, Severity } from "../../bindings/js/dist/index.js";
import { badge, code, element, pathOf, type Child } from "../dom.js";
import type { Range } from "../selection.js";
import type { Output } from "./jobs.js";
import { causeOf, counted, needsApproval, VERDICT_WORDS } from "./words.js";

const SEVERITY_WORDS: Record<Severity, string> = {
  high: "Fault",
  medium: "To review",
  low: "Hint",
};

export interface Choosers {
  inCandidate: (range: Range) => void;
  inSource: (range: Range) => void;
}

function kindOf({ code, severity }: Finding): string {
  return code === "format" && severity === "medium" ? "Hint to review" : SEVERITY_WORDS[severity];
}

function choice(className: string, onclick: () => void, ...children: Child[]): HTMLElement {
  return element("li", {}, element("button", { type: "button", className, onclick }, ...children));
}

function findingsOf({ findings, findings_omitted }: Output, choosers: Choosers): HTMLElement {
  const items = findings.map((finding) =>
    choice(
      finding.severity,
      () => choosers.inCandidate(finding.range),
      element("b", {}, kindOf(finding)),
      " ",
      finding.instance_location && code(finding.instance_location),
      ` ${finding.message} `,
      element("small", {}, `${finding.code}, line ${finding.line}`),
    ),
  );
  if (findings_omitted) {
    const rest = `The list leaves out ${counted(findings_omitted, "more finding")}.`;
    items.push(element("li", { className: "hint" }, rest));
  }
  return element("ul", { className: "findings" }, ...items);
}

function spansOf({ spans }: Output, choosers: Choosers): HTMLElement[] {
  const items = spans.map(({ instance_location, text, match, range }) =>
    choice(
      "",
      () => choosers.inSource(range),
      pathOf(instance_location),
      ` ${text} `,
      element("small", {}, match),
    ),
  );
  const title = element("p", { className: "hash" }, "Found in the source");
  return items.length ? [title, element("ul", { className: "grounded" }, ...items)] : [];
}

export function verdictOf(output: Output): Child[] {
  const isWaiting = output.verdict === "review" && needsApproval(output);
  const word = isWaiting ? "Review: needs approval" : VERDICT_WORDS[output.verdict];
  return [badge(word, output.verdict), ` ${causeOf(output)}`];
}

export function detailsOf(output: Output, choosers: Choosers): HTMLElement[] {
  const facts = element("p", { className: "hash" });
  if (output.content) {
    facts.append(element("span", {}, "Content ", code(output.content)), " ");
  }
  if (output.sha256) {
    facts.append(element("span", {}, "Hash ", code(output.sha256)));
  }
  return [findingsOf(output, choosers), ...spansOf(output, choosers), facts];
}

export function rowOf(output: Output, choosers: Choosers): HTMLElement {
  const name = element("b", {}, `${output.index + 1}. `, output.tool ? code(output.tool) : "Reply");
  const heading = element("p", {}, name, " ", ...verdictOf(output));
  return element("div", { className: "output" }, heading, ...detailsOf(output, choosers));
}
