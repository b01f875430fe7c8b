// What the worker does for the work on a schema.
import {
  Contract,
  lint,
  type Case,
  type CaseOptions,
  type CaseSet,
  type Conversion,
  type Diff,
  type DiffDirection,
  type DiffOptions,
  type Lint,
  type Target,
  type Witness,
} from "../../bindings/js/dist/index.js";
import { parseExactly } from "../exact.js";

/** A value travels as text, so that no digit is lost. `member` is the part at its place. */
type Written<Holder> = Omit<Holder, "value"> & { text: string; member?: string };

export interface CaseList {
  cases: Written<Case>[];
  coverage: CaseSet["coverage"];
  lines: string;
}

export type Direction = Omit<DiffDirection, "witnesses"> & { witnesses: Written<Witness>[] };

export interface Fitness {
  lint: Lint;
  /** Its schema is text. */
  conversion?: Conversion;
}

function memberAt(value: unknown, pointer: string): unknown {
  const names = pointer.split("/").slice(1);
  return names
    .map((name) => name.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce((holder, name) => (holder as Record<string, unknown> | undefined)?.[name], value);
}

function written<Holder extends Case | Witness>({ value, ...rest }: Holder): Written<Holder> {
  const member = JSON.stringify(memberAt(value, (rest as Partial<Case>).instance_location ?? ""));
  return { ...rest, text: JSON.stringify(value), member };
}

function cases(schema: string, options: CaseOptions): CaseList {
  const set = parseExactly<CaseSet>(new Contract(schema).raw.cases(options));
  return {
    cases: set.cases.map(written),
    coverage: set.coverage,
    lines: set.cases.map((made) => `${JSON.stringify(made)}\n`).join(""),
  };
}

function convert(schema: string, target: Target): Conversion {
  const answer = parseExactly<Conversion>(new Contract(schema).raw.convert(target));
  return answer.converted ? { ...answer, schema: JSON.stringify(answer.schema, null, 2) } : answer;
}

function fitness(schema: string, target: Target | undefined): Fitness {
  return { lint: lint(schema, target), conversion: target && convert(schema, target) };
}

function diff(
  older: string,
  newer: string,
  { formats, declared_only }: DiffOptions,
): Record<keyof Diff, Direction> {
  const [before, after] = [older, newer].map((text) => new Contract(text, { formats }).raw);
  const { backward, forward } = parseExactly<Diff>(before.diff(after, { declared_only }));
  return {
    backward: { ...backward, witnesses: backward.witnesses.map(written) },
    forward: { ...forward, witnesses: forward.witnesses.map(written) },
  };
}

export const schemaJobs = { cases, fitness, diff };
