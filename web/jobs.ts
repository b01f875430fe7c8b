// What the worker does with the package. Values leave here as text, so that no digit is lost.
import {
  AssayError,
  Contract,
  type BatchReport,
  type Case,
  type CaseSet,
  type Comparison,
  type Result,
  type Warning,
} from "../bindings/js/dist/index.js";
import { selfTest } from "./self_test.js";

/** As the command does, so that a pasted response or error is not taken for the answer. */
const READING = { envelope: "auto" } as const;

export interface Drift {
  consistency: Comparison["consistency"];
  /** The numbers of the candidates in each group. */
  groups: number[][];
  changes: { pointer: string; values: (string | undefined)[] }[];
}

export interface Judgement {
  contractHash?: string;
  error?: Warning;
  warnings: Warning[];
  results: (Result | undefined)[];
  drift?: Drift;
}

export interface CaseList {
  cases: (Omit<Case, "value"> & { text: string })[];
  coverage: CaseSet["coverage"];
  lines: string;
}

/** Where the browser allows it, numbers come back from JSON.stringify as they were written. */
function parseExactly<Shape>(text: string): Shape {
  const { rawJSON } = JSON as { rawJSON?: (source: string) => unknown };
  return JSON.parse(text, (_name, value, context?: { source?: string }) => {
    const source = typeof value === "number" ? context?.source : undefined;
    return rawJSON && source && source !== String(value) ? rawJSON(source) : value;
  });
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
  let contract;
  try {
    contract = new Contract(schema);
  } catch (error) {
    if (!(error instanceof AssayError)) {
      throw error;
    }
    const place = error.details as unknown as Warning;
    return { error: { ...place, message: error.reason }, warnings: [], results: [] };
  }
  const brief = { ...READING, value: false, feedback: false };
  const results = texts.map((text) => (text.trim() ? contract.check(text, brief) : undefined));
  return {
    contractHash: contract.compare([]).schema_sha256 ?? undefined,
    warnings: contract.warnings,
    results,
    drift: findDrift(contract, texts, results),
  };
}

function cases(schema: string): CaseList {
  const set = parseExactly<CaseSet>(new Contract(schema).raw.cases());
  return {
    cases: set.cases.map(({ value, ...rest }) => ({ ...rest, text: JSON.stringify(value) })),
    coverage: set.coverage,
    lines: set.cases.map((made) => `${JSON.stringify(made)}\n`).join(""),
  };
}

function batch(schema: string, file: File, tell?: (share: number) => void): Promise<BatchReport> {
  const size = Math.max(file.size, 1);
  const options = { name: file.name, input_format: "auto" } as const;
  return new Contract(schema).checkLines(file, (_, bytes) => tell?.(bytes / size), options);
}

export const jobs = { judge, cases, batch, selfTest };
