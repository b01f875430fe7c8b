// What the worker does for the work on a schema.
import { Contract, type Case, type CaseSet } from "../../bindings/js/dist/index.js";
import { parseExactly } from "../exact.js";

export interface CaseList {
  cases: (Omit<Case, "value"> & { text: string })[];
  coverage: CaseSet["coverage"];
  lines: string;
}

function cases(schema: string): CaseList {
  const set = parseExactly<CaseSet>(new Contract(schema).raw.cases());
  return {
    cases: set.cases.map(({ value, ...rest }) => ({ ...rest, text: JSON.stringify(value) })),
    coverage: set.coverage,
    lines: set.cases.map((made) => `${JSON.stringify(made)}\n`).join(""),
  };
}

export const schemaJobs = { cases };
