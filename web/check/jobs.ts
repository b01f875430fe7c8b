// What the worker does for the job of checking.
import { Contract, type Comparison, type Result } from "../../bindings/js/dist/index.js";
import { parseExactly } from "../exact.js";

/** As the command does, so that a pasted response or error is not taken for the answer. */
const READING = { envelope: "auto" } as const;

export interface Drift {
  consistency: Comparison["consistency"];
  /** The numbers of the candidates in each group. */
  groups: number[][];
  changes: { pointer: string; values: (string | undefined)[] }[];
}

export interface Judgement {
  results: (Result | undefined)[];
  drift?: Drift;
}

function findDrift(contract: Contract, texts: string[], results: (Result | undefined)[]): Drift {
  const places = results.flatMap((result, index) => (result ? [index] : []));
  const runs = places.map((index) => texts[index]);
  const { consistency, groups, changes, items } = parseExactly<Comparison>(
    contract.raw.compare(runs, READING),
  );
  const hasOneEach = !items && results.every((result) => !result?.results);
  return {
    consistency,
    // Where replies hold several outputs, the groups are of those and not of the candidates.
    groups: (hasOneEach ? groups : []).map((group) => group.runs.map((run) => places[run] + 1)),
    changes: changes.map(({ instance_location, values }) => ({
      pointer: instance_location,
      values: values.map(({ value }) => JSON.stringify(value)),
    })),
  };
}

function judge(schema: string, texts: string[]): Judgement {
  const contract = new Contract(schema);
  const brief = { ...READING, value: false, feedback: false };
  const results = texts.map((text) => (text.trim() ? contract.check(text, brief) : undefined));
  return { results, drift: findDrift(contract, texts, results) };
}

export const checkJobs = { judge };
