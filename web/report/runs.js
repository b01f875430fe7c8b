// Brings the summaries of `check` and `compare` to one shape: runs, and their faults side by side.

/** @import { CommonFinding, Fault, Filter, ReportData } from "./data.js" */
/** @import { Kind, Result, Row, Run, Summary } from "./data.js" */

const MOST_SUMMARY_FINDINGS = 100;

/** @param {{ code: string, severity: string }} kind @param {string} field */
function keyOf({ code, severity }, field) {
  return `${code} ${severity} ${field}`;
}

/**
 * A comparison within one input has no findings in its summary, so its rows are counted.
 * @param {Row[]} rows
 */
function findingsOfRows(rows) {
  /** @type {Map<string, CommonFinding>} */
  const kinds = new Map();
  for (const { result } of rows.flat()) {
    const distinct = new Map(result.findings.map((one) => [keyOf(one, one.field), one]));
    for (const [key, { code, severity, field }] of distinct) {
      const results = (kinds.get(key)?.results ?? 0) + 1;
      kinds.set(key, { code, severity, instance_location: field, results });
    }
  }
  return [...kinds.values()];
}

/**
 * @param {ReportData} data
 * @returns {Run}
 */
export function wholeBatch({ summary, rows }) {
  const { pass = 0, review = 0, fail = 0 } = summary.verdicts ?? summary;
  const findings = summary.findings ?? findingsOfRows(rows);
  return {
    name: "all replies",
    checked: pass + review + fail,
    verdicts: { pass: { count: pass }, review: { count: review }, fail: { count: fail } },
    findings,
    listsAllFindings: findings.length < MOST_SUMMARY_FINDINGS,
    expected: summary.expected,
    owns: () => true,
  };
}

/**
 * @param {ReportData} data
 * @returns {Run[]}
 */
export function runsOf(data) {
  const { runs = [], items } = data.summary;
  if (runs.length === 0) {
    return [wholeBatch(data)];
  }
  return runs.map((run, number) => {
    const { fixed, broken = 0 } = run.against_first ?? {};
    return {
      name: run.name,
      checked: run.results,
      verdicts: run,
      change: fixed === undefined ? undefined : { fixed, broken },
      findings: run.findings,
      listsAllFindings: run.findings_complete,
      expected: run.expected,
      owns: (answer) =>
        items === undefined ? answer.result.group === run.name : answer.run === number,
    };
  });
}

/**
 * The result's faults of this kind. One that names no missing member stands for all.
 * @param {Result} result
 * @param {Kind} kind
 */
export function faultsLike(result, kind) {
  const key = keyOf(kind, kind.field);
  return [...result.findings, ...(result.further_faults ?? [])].filter(
    (one) => keyOf(one, one.field) === key && (kind.missing ?? one.missing) === one.missing,
  );
}

/**
 * The summary counts all that an object misses as one fault. The rows tell the members apart, and
 * can count them too if every result that the summary counted is among them.
 * @param {Fault} fault
 * @param {Run[]} runs
 * @param {Row[]} rows
 * @returns {Fault[]}
 */
function byMissingMember(fault, runs, rows) {
  if (fault.code !== "required") {
    return [fault];
  }
  /** @type {Map<string | undefined, number[]>} */
  const counts = new Map();
  let isWhole = true;
  runs.forEach((run, number) => {
    const answers = rows.flat().filter(run.owns);
    const found = answers.map(({ result }) => faultsLike(result, fault));
    isWhole &&= found.filter((faults) => faults.length > 0).length === fault.results[number];
    for (const name of found.flatMap((faults) => [...new Set(faults.map((one) => one.missing))])) {
      const results = counts.get(name) ?? runs.map(() => 0);
      results[number]++;
      counts.set(name, results);
    }
  });
  return isWhole && !counts.has(undefined)
    ? [...counts].map(([missing, results]) => ({ ...fault, missing, results }))
    : [{ ...fault, examples: [...counts.keys()].filter((name) => name !== undefined) }];
}

/**
 * The faults that are not low, commonest first.
 * @param {Run[]} runs
 * @param {ReportData} data
 */
export function faultsOf(runs, { summary, rows }) {
  /** @type {Map<string, Fault>} */
  const faults = new Map();
  /** @param {Omit<CommonFinding, "results">} kind */
  function resultsFor({ code, severity, instance_location: field }) {
    const unknown = runs.map((run) => (run.listsAllFindings ? 0 : undefined));
    const fault = faults.get(keyOf({ code, severity }, field)) ?? {
      field,
      code,
      severity,
      results: unknown,
    };
    if (severity !== "low") {
      faults.set(keyOf(fault, field), fault);
    }
    return fault.results;
  }
  runs.forEach((run, number) => {
    for (const kind of run.findings) {
      resultsFor(kind)[number] = kind.results;
    }
    for (const change of summary.runs?.[number]?.against_first?.faults ?? []) {
      resultsFor(change)[0] = change.before;
      resultsFor(change)[number] = change.after;
    }
  });
  /** @param {Fault} fault */
  const most = (fault) => Math.max(...fault.results.map((results) => results ?? 0));
  return [...faults.values()]
    .flatMap((fault) => byMissingMember(fault, runs, rows))
    .sort((left, right) => most(right) - most(left));
}

/**
 * Filters for the items that the last run fixed and broke, if the runs are paired.
 * @param {Summary} summary
 * @returns {Filter[]}
 */
export function changeFilters({ runs = [] }) {
  if (runs.at(-1)?.against_first?.fixed === undefined) {
    return [];
  }
  const acceptsReview = runs.some((run) => run.accepted.count > run.pass.count);
  /** @param {Result} result */
  const isAccepted = ({ verdict, needs_approval: needsApproval }) =>
    verdict === "pass" || (verdict === "review" && acceptsReview && !needsApproval);
  /** @type {(row: Row, run: number, accepted: boolean) => boolean} */
  const has = (row, run, accepted) =>
    row.some((answer) => answer.run === run && isAccepted(answer.result) === accepted);
  const last = runs.length - 1;
  const suffix = last > 1 ? ` by ${runs[last].name}` : "";
  return [
    { name: `Fixed${suffix}`, takes: (row) => has(row, 0, false) && has(row, last, true) },
    { name: `Broken${suffix}`, takes: (row) => has(row, 0, true) && has(row, last, false) },
  ];
}
