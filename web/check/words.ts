// Says in plain words why a result has its verdict.
import type { Finding, Result, Severity, Verdict } from "../../bindings/js/dist/index.js";

export const VERDICT_WORDS: Record<Verdict, string> = {
  pass: "Pass",
  review: "Review",
  fail: "Fail",
};

const RANKS: Record<Severity, number> = { high: 0, medium: 1, low: 2 };

const REPLY_CAUSES: Record<Exclude<Result["reply"], "ok">, string> = {
  truncated: "The reply was cut off",
  refused: "The request was refused",
  provider_error: "The provider gave an error",
  no_json: "The reply holds no JSON",
  ambiguous: "The reply can be read in several ways",
  syntax: "The JSON is broken",
  limit_exceeded: "The reply is over a limit",
};

const LAYER_CAUSES: Record<Finding["layer"], string> = {
  reply: "it may not be the answer that was asked for",
  form: "a value breaks its format",
  content: "its content is thin",
  injection: "it holds what looks like an injection",
  permission: "the policy denies it",
  grounding: "a value is not in the source",
  rules: "it breaks a rule of the policy",
  custom: "it fails a check of your own",
};

export function worstFirst(findings: Finding[]): Finding[] {
  return [...findings].sort((one, other) => RANKS[one.severity] - RANKS[other.severity]);
}

export function needsApproval({ findings }: Result): boolean {
  return findings.some(({ code }) => code === "needs_approval");
}

export function lacksTool({ tool, findings }: Result): boolean {
  return tool === null && findings.some(({ code }) => code === "unknown_tool");
}

/** Why there is no value that fits the schema, or nothing if there is one. */
export function whyUnfit(result: Result): string | undefined {
  if (result.reply !== "ok") {
    return `${REPLY_CAUSES[result.reply]}, so the schema never ran.`;
  }
  if (result.valid === null) {
    const cause = lacksTool(result) ? "It names no tool" : "No schema applies to it";
    return `${cause}, so the schema never ran.`;
  }
  return result.valid ? undefined : "It breaks the schema.";
}

function faultOfFitting(result: Result): string {
  if (result.content === "VALID_BUT_EMPTY") {
    return "it is hollow";
  }
  if (result.verdict === "review" && needsApproval(result)) {
    return "it needs approval before it runs";
  }
  const [worst] = worstFirst(result.findings);
  return worst && worst.severity !== "low"
    ? LAYER_CAUSES[worst.layer]
    : "it has a fault that is not among those listed";
}

export function causeOf(result: Result): string {
  if (result.verdict !== "pass") {
    return whyUnfit(result) ?? `It fits the schema, but ${faultOfFitting(result)}.`;
  }
  return result.content === "CONTENT_PRESENT"
    ? "It fits the schema and has content."
    : "It fits the schema.";
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
