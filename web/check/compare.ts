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

function readItem(item: Comparison, names: string[], isOneOfSeveral: boolean) {
  const isMissing = (_name: string, run: number): boolean =>
    item.missing.includes(`run ${run + 1}`);
  const present = names.filter((name, run) => !isMissing(name, run));
  // The choices of a lone response are compared with each other.
  const areChoices = names.length === 1 && item.runs.length > 1;
  const nameOf = (run: number): string =>
    areChoices ? `${names[0]}, output ${item.runs[run].index + 1}` : present[run];
  const record = item.runs[0].id === null ? "" : ` of ${JSON.stringify(item.runs[0].id)}`;
  const output = `${item.runs[0].index + 1}${record}`;
  const grouped = new Set(item.groups.flatMap(({ runs }) => runs));
  const suffix = isOneOfSeveral && !areChoices ? `, output ${output}` : "";
  const leftOut = item.runs.flatMap((result, run) => {
    const reason = whyUnfit(result) ?? "It has no canonical form.";
    return grouped.has(run) ? [] : [{ name: nameOf(run) + suffix, reason }];
  });
  const read: Item = {
    title: isOneOfSeveral ? `Output ${output}` : undefined,
    groups: item.groups.map(({ runs, tool }) => ({ names: runs.map(nameOf), tool })),
    changes: item.changes.map(({ instance_location, values }) => ({
      pointer: instance_location,
      values: values.map(({ value }) => JSON.stringify(value)),
    })),
    changes_omitted: item.changes_omitted ?? 0,
    missing: names.filter(isMissing),
  };
  return { read, leftOut };
}

export function findDrift(contract: Contract, entries: Entry[]): Drift {
  const named = entries.map((entry, index) => ({ name: `Candidate ${index + 1}`, ...entry }));
  const runs = named.filter((entry) => "text" in entry);
  const names = runs.map(({ name }) => name);
  const texts = runs.map(({ text }) => text);
  const whole = parseExactly<Comparison>(contract.raw.compare(texts, READING));
  const items = (whole.items ?? [whole])
    .filter((item) => item.runs.length > 0)
    .map((item) => readItem(item, names, Boolean(whole.items)));
  const leftOut = [
    ...named.filter((entry) => "reason" in entry),
    ...items.flatMap((item) => item.leftOut),
  ];
  return {
    consistency: whole.consistency,
    items: items.map(({ read }) => read),
    left_out: leftOut.sort((one, other) =>
      one.name.localeCompare(other.name, "en", { numeric: true }),
    ),
  };
}
