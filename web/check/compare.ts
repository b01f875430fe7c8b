// Has the core compare the candidates, and names its runs as the page does.
import type { Comparison, Contract, Result } from "../../bindings/js/dist/index.js";
import { parseExactly } from "../exact.js";
import { whyUnfit } from "./words.js";
import type { Trial } from "./work.js";

/** As the command does, so that a pasted response or error is not taken for the answer. */
export const READING = { envelope: "auto" } as const;

/** One output of each candidate: the only one, or all the first calls, or all the second. */
export interface Item {
  /** Only where the candidates hold several outputs. */
  title?: string;
  groups: { names: string[]; tool?: string }[];
  changes: { pointer: string; values: (string | undefined)[] }[];
  changes_omitted: number;
  /** The candidates that have no such output. */
  missing: string[];
}

export interface Drift {
  consistency: Comparison["consistency"];
  items: Item[];
  left_out: { name: string; reason: string }[];
}

/** A candidate's text for the comparison, or why it has none. */
type Entry = { text: string } | { reason: string };

/** An output, with its candidate's name and its own. */
interface Origin {
  candidate: string;
  output: string;
}

/** The core compares under one set of options, so a chosen tool is written into a call. */
export function entryFor(contract: Contract, trial: Trial, results: Result[]): Entry {
  const { text, tool, formats } = trial;
  const reason = (tool || formats) && results.map(whyUnfit).find(Boolean);
  if (reason) {
    return { reason };
  }
  if (!tool || results.length > 1) {
    return { text };
  }
  const { value } = parseExactly<Result>(
    contract.raw.check(text, { ...READING, tool, value: true }),
  );
  return { text: JSON.stringify({ name: tool, arguments: value }) };
}

function readItem(item: Comparison, origins: Origin[], names: string[]): Item {
  const areChoices = new Set(origins.map(({ candidate }) => candidate)).size < origins.length;
  const nameOf = (run: number): string => origins[run][areChoices ? "output" : "candidate"];
  return {
    groups: item.groups.map(({ runs, tool }) => ({ names: runs.map(nameOf), tool })),
    changes: item.changes.map(({ instance_location, values }) => ({
      pointer: instance_location,
      values: values.map(({ value }) => JSON.stringify(value)),
    })),
    changes_omitted: item.changes_omitted ?? 0,
    missing: names.filter((name) => !origins.some(({ candidate }) => candidate === name)),
  };
}

function leftOutOf(item: Comparison, origins: Origin[]): Drift["left_out"] {
  const grouped = new Set(item.groups.flatMap(({ runs }) => runs));
  return item.runs.flatMap((result, run) => {
    const reason = whyUnfit(result) ?? "It has no canonical form.";
    return grouped.has(run) ? [] : [{ name: origins[run].output, reason }];
  });
}

/** An output is numbered only if its input is one of those `withSeveral`. */
function originsOf(item: Comparison, names: string[], withSeveral: Set<number>): Origin[] {
  return item.runs.map(({ input, index }) => {
    const candidate = names[input];
    const output = withSeveral.has(input) ? `${candidate} (output ${index + 1})` : candidate;
    return { candidate, output };
  });
}

export function findDrift(contract: Contract, entries: Entry[]): Drift {
  const named = entries.map((entry, index) => ({ name: `Candidate ${index + 1}`, ...entry }));
  const runs = named.filter((entry) => "text" in entry);
  const names = runs.map(({ name }) => name);
  const texts = runs.map(({ text }) => text);
  const whole = parseExactly<Comparison>(contract.raw.compare(texts, READING));
  const compared = whole.items ?? [whole];
  const further = compared.flatMap((item) => item.runs).filter(({ index }) => index > 0);
  const withSeveral = new Set(further.map(({ input }) => input));
  const leftOut: Drift["left_out"] = named.filter((entry) => "reason" in entry);
  const items = compared.map((item, place) => {
    const origins = originsOf(item, names, withSeveral);
    leftOut.push(...leftOutOf(item, origins));
    return { ...readItem(item, origins, names), title: whole.items && `Output ${place + 1}` };
  });
  leftOut.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  return { consistency: whole.consistency, items, left_out: leftOut };
}
