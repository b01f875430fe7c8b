// What the worker does for the job of checking.
import {
  canonicalize,
  Contract,
  type CompileOptions,
  type Finding,
  type Result,
  type Span,
} from "../../bindings/js/dist/index.js";
import { parseExactly } from "../exact.js";
import type { Range } from "../selection.js";
import { entryFor, findDrift, READING, type Drift } from "./compare.js";
import { rangeOfFinding, rangeOfSpan } from "./places.js";
import { worstFirst } from "./words.js";
import type { Setting, Trial } from "./work.js";

/** One call or choice. Its findings have ranges in the candidate, and its spans in the source. */
export interface Output extends Result {
  findings: (Finding & { range: Range })[];
  spans: (Span & { range: Range })[];
}

/** A candidate's verdict is that of its worst output. */
export type Outcome = { verdict: Result["verdict"]; outputs: Output[] } | { error: string };

export interface Judgement {
  /** An empty candidate has none. */
  results: (Outcome | undefined)[];
  drift?: Drift;
}

function readPolicy(policy: string): object | undefined {
  if (!policy.trim()) {
    return undefined;
  }
  try {
    // The core refuses a repeated member, where JSON.parse would let the later rule hide the first.
    canonicalize(policy);
    return parseExactly(policy);
  } catch (error) {
    throw new Error(`the policy is not JSON: ${(error as Error).message}`, { cause: error });
  }
}

function compileOptions({ source, ground, policy }: Setting): CompileOptions {
  const pointers = ground.split(",").flatMap((pointer) => pointer.trim() || []);
  const whole = source.trim() ? [""] : undefined;
  return { policy: readPolicy(policy), grounded: pointers.length ? pointers : whole };
}

function locate(result: Result, text: string, source: string): Output {
  return {
    ...result,
    value: undefined,
    findings: worstFirst(result.findings).map((finding) => ({
      ...finding,
      range: rangeOfFinding(text, finding, result),
    })),
    spans: (result.spans ?? []).map((span) => ({ ...span, range: rangeOfSpan(source, span) })),
  };
}

function check(contract: Contract, { text, tool }: Trial, source: string): Outcome {
  const grounding = source.trim() ? { context: source, spans: true } : {};
  try {
    const worst = contract.check(text, { ...READING, ...grounding, tool, feedback: false });
    const outputs = (worst.results ?? [worst]).map((result) => locate(result, text, source));
    return { verdict: worst.verdict, outputs };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

function judge(schema: string, given: Trial[], setting: Setting): Judgement {
  const options = compileOptions(setting);
  const usual = new Contract(schema, options);
  // A tool that was chosen under another contract means nothing to a plain schema.
  const trials = usual.tools.length ? given : given.map((one) => ({ ...one, tool: undefined }));
  const strict = trials.some(({ formats }) => formats)
    ? new Contract(schema, { ...options, formats: "assert" })
    : usual;
  const results = trials.map((trial) =>
    trial.text.trim() ? check(trial.formats ? strict : usual, trial, setting.source) : undefined,
  );
  // The source and the policy have no say in which values are equal.
  const plain = options.grounded || options.policy ? new Contract(schema) : usual;
  const entries = results.map((outcome, index) => {
    if (!outcome || "error" in outcome) {
      return { reason: outcome ? "It could not be checked." : "It is empty." };
    }
    return entryFor(plain, trials[index], outcome.outputs);
  });
  return { results, drift: findDrift(plain, entries) };
}

export const checkJobs = { judge };
