// The charts. Each is a table with bars in it, so it reads as well without its colours.
import { button, count, element, fieldName, percent, section, table } from "./elements.js";
import { faultsLike } from "./runs.js";

/** @import { Fault, Filter, Run, Summary, Verdict } from "./data.js" */

/** @type {Verdict[]} */
const VERDICTS = ["pass", "review", "fail"];
const MOST_BARS = 20;
const MOST_EXAMPLES = 3;

/**
 * @param {string} kind
 * @param {number} length From 0 to 1.
 * @param {string} label
 */
function barParts(kind, length, label) {
  const fill = element("span", `fill ${kind}`);
  fill.style.width = length > 0 ? `max(2px, ${length * 100}%)` : "0";
  return [fill, element("span", "", label)];
}

/**
 * @param {string} words
 * @param {number} omitted
 */
function leftOut(words, omitted) {
  return omitted > 0 && element("p", "quiet", `${words} left out: ${count(omitted)}.`);
}

/**
 * @param {Run} run
 * @param {(filter: Filter) => void} choose
 */
function verdictStack(run, choose) {
  const parts = VERDICTS.filter((verdict) => run.verdicts[verdict].count > 0).map((verdict) => {
    /** @type {Filter} */
    const filter = {
      name: `${verdict} in ${run.name}`,
      takes: (row) => row.some((answer) => run.owns(answer) && answer.result.verdict === verdict),
    };
    const part =
      verdict === "pass" ? element("span", verdict) : button(verdict, () => choose(filter));
    part.title = filter.name;
    part.style.flexGrow = String(run.verdicts[verdict].count);
    return part;
  });
  return element("div", "stack", ...parts);
}

/**
 * @param {Run} run
 * @param {Verdict} verdict
 */
function shareCell(run, verdict) {
  const { count: number, low, high } = run.verdicts[verdict];
  const hasInterval = low !== undefined && high !== undefined;
  return element(
    "div",
    "",
    element("strong", "", percent(number / Math.max(run.checked, 1))),
    ` (${count(number)})`,
    hasInterval && element("small", "", `${percent(low)} to ${percent(high)}`),
  );
}

/**
 * @param {Run[]} runs
 * @param {(filter: Filter) => void} choose
 */
export function verdictChart(runs, choose) {
  const isPaired = runs.some((run) => run.change);
  const headings = ["Run", "Verdicts", "Pass", "Review", "Fail"];
  const rows = runs.map((run) => {
    const shares = VERDICTS.map((verdict) => shareCell(run, verdict));
    const changes = run.change ? [count(run.change.fixed), count(run.change.broken)] : ["", ""];
    return [run.name, verdictStack(run, choose), ...shares, ...(isPaired ? changes : [])];
  });
  const hasIntervals = runs.some((run) => run.verdicts.pass.low !== undefined);
  return section(
    "Verdicts",
    table(isPaired ? [...headings, "Fixed", "Broken"] : headings, rows),
    hasIntervals && element("p", "quiet", "Under each share is its 95% interval."),
  );
}

/** @param {Fault} fault */
function faultName({ code, missing, examples = [] }) {
  if (missing !== undefined) {
    return `missing ${JSON.stringify(missing)}`;
  }
  const names = examples.slice(0, MOST_EXAMPLES).map((name) => JSON.stringify(name));
  return names.length > 0 ? `missing a member, such as ${names.join(", ")}` : code;
}

/**
 * @param {Fault} fault
 * @param {Run} run
 * @returns {Filter}
 */
function faultFilter(fault, run) {
  return {
    name: `${fieldName(fault.field)}: ${faultName(fault)} in ${run.name}`,
    takes: (row) => row.filter(run.owns).some(({ result }) => faultsLike(result, fault).length > 0),
  };
}

/**
 * @param {Fault[]} faults
 * @param {Run[]} runs
 * @param {(filter: Filter) => void} choose
 */
export function faultChart(faults, runs, choose) {
  const shown = faults.slice(0, MOST_BARS);
  /** @type {(fault: Fault, index: number) => number} */
  const shareOf = (fault, index) => (fault.results[index] ?? 0) / Math.max(runs[index].checked, 1);
  const longest = Math.max(...shown.flatMap((fault) => runs.map((_, at) => shareOf(fault, at))));
  const rows = shown.map((fault) => {
    const bars = runs.map((run, index) => {
      const results = fault.results[index];
      if (results === undefined) {
        return element("span", "quiet", "not listed");
      }
      const filter = faultFilter(fault, run);
      const parts = barParts(fault.severity, shareOf(fault, index) / longest, count(results));
      const bar = button("bar", () => choose(filter), ...parts);
      bar.ariaLabel = `${filter.name}: ${count(results)}`;
      return bar;
    });
    return [element("code", "", fieldName(fault.field)), faultName(fault), ...bars];
  });
  return section(
    "Faults by field",
    table(["Field", "Fault", ...runs.map((run) => run.name)], rows),
    element("p", "quiet", "A bar counts the replies with that fault. Click it to see their rows."),
    leftOut("Rarer kinds of fault", faults.length - shown.length),
    runs.some((run) => !run.listsAllFindings) &&
      element("p", "quiet", "Only the commonest kinds were counted; the rows may show others."),
  );
}

/** @param {{ accuracy: number | null } | undefined} measure */
function accuracyBar(measure) {
  const share = measure?.accuracy ?? null;
  return share !== null && element("div", "bar", ...barParts("pass", share, percent(share)));
}

/** @param {Run[]} runs */
export function accuracyChart(runs) {
  const listed = runs.flatMap((run) => run.expected?.fields ?? []);
  const pointers = [...new Set(listed.map((field) => field.instance_location))];
  const fields = pointers.slice(0, MOST_BARS).map((pointer) => {
    const measures = runs.map((run) =>
      run.expected?.fields?.find((field) => field.instance_location === pointer),
    );
    return [element("code", "", fieldName(pointer)), ...measures.map(accuracyBar)];
  });
  const exact = ["Exact matches", ...runs.map((run) => accuracyBar(run.expected))];
  const compared = ["Replies compared", ...runs.map((run) => count(run.expected?.compared ?? 0))];
  const confusions = runs.flatMap((run) =>
    (run.expected?.confusions ?? []).map((confusion) => [
      run.name,
      element("code", "", fieldName(confusion.instance_location)),
      confusion.expected ?? "nothing",
      confusion.actual ?? "nothing",
      count(confusion.count),
    ]),
  );
  const heading = element("summary", "", "The commonest confusions");
  return section(
    "Against the expected values",
    table(["Field", ...runs.map((run) => run.name)], [exact, ...fields, compared]),
    leftOut("Fields", pointers.length - fields.length),
    confusions.length > 0 &&
      element(
        "details",
        "",
        heading,
        table(["Run", "Field", "Expected", "Got", "Times"], confusions),
      ),
  );
}

/** @param {Summary} summary */
export function driftChart({ fields = [], fields_omitted: omitted = 0, items = 0, drift = 0 }) {
  const rows = fields.slice(0, MOST_BARS).map((field) => {
    const parts = barParts("low", field.items / fields[0].items, count(field.items));
    return [
      element("code", "", fieldName(field.instance_location)),
      element("div", "bar", ...parts),
    ];
  });
  return section(
    "Answers that changed",
    element("p", "quiet", `Valid answers differ in ${count(drift)} of ${count(items)} items.`),
    table(["Field", "Items"], rows),
    leftOut("Fields", fields.length - rows.length + omitted),
  );
}
