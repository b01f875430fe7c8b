// The view of a batch. It is a function of the data, and touches nothing outside what it returns.
import { accuracyChart, driftChart, faultChart, verdictChart } from "./charts.js";
import { count, element, fieldName } from "./elements.js";
import { rowList } from "./rows.js";
import { changeFilters, faultsOf, runsOf, wholeBatch } from "./runs.js";

/** @import { Filter, ReportData } from "./data.js" */

const MOST_RUNS_SIDE_BY_SIDE = 12;

/** @param {ReportData} data */
function headline(data) {
  const { checked, verdicts } = wholeBatch(data);
  const counts =
    `${count(checked)} checked: ${count(verdicts.pass.count)} passed, ` +
    `${count(verdicts.review.count)} to review, ${count(verdicts.fail.count)} failed`;
  const conclusions = (data.summary.runs ?? []).flatMap(
    (run) => run.against_first?.conclusion ?? [],
  );
  const last = conclusions.pop();
  return element(
    "div",
    "",
    element("p", "quiet", `assay report for ${data.schema}`, last && `. ${counts}.`),
    element("h1", "title", last ?? counts),
    ...conclusions.map((conclusion) => element("p", "", conclusion)),
  );
}

/** @param {ReportData} data */
function cautions({ summary, rows_omitted: rowsOmitted }) {
  const { runs = [], signals = [], left_out: leftOut } = summary;
  const inNoGroup = leftOut ? leftOut.ungrouped + leftOut.beyond_cap : 0;
  const mayFallShort =
    summary.findings_omitted ||
    [summary, ...runs].some((part) => part.max_undercount) ||
    (!summary.findings && runs.length === 0 && rowsOmitted > 0);
  const sentences = [
    summary.complete === false && "Not all of the input was checked.",
    inNoGroup > 0 && `Results that are in no group, and so in no chart: ${count(inNoGroup)}.`,
    mayFallShort && "There were too many faults to count them all, so their bars may fall short.",
    runs.length > MOST_RUNS_SIDE_BY_SIDE &&
      `The charts by field show the first ${MOST_RUNS_SIDE_BY_SIDE} of ${runs.length} runs.`,
    ...signals
      .filter((signal) => signal.severity !== "low")
      .map((signal) => `Over the batch, ${fieldName(signal.instance_location)}: ${signal.message}`),
  ];
  return sentences.map((sentence) => (sentence ? element("p", "note", sentence) : null));
}

/**
 * @param {string} name
 * @param {string} verdict
 * @returns {Filter}
 */
function verdictFilter(name, verdict) {
  return { name, takes: (row) => row.some((answer) => answer.result.verdict === verdict) };
}

/** @param {HTMLElement} view */
function lowerHeadings(view) {
  for (const heading of view.querySelectorAll("h2")) {
    heading.replaceWith(element("h3", heading.className, ...heading.childNodes));
  }
  return view;
}

/**
 * @param {ReportData} data
 * @param {{ isNested?: boolean }} place A nested view has no title, and stands under an h2.
 * @returns {HTMLElement} It needs report.css.
 */
export function batchView(data, { isNested = false } = {}) {
  const { summary } = data;
  const runs = runsOf(data);
  const sideBySide = runs.slice(0, MOST_RUNS_SIDE_BY_SIDE);
  const faults = faultsOf(sideBySide, data);
  const pooled = summary.runs?.length ? [wholeBatch(data)] : [];
  const measured = [...sideBySide, ...pooled].filter((run) => run.expected);
  const filters = [verdictFilter("Failed", "fail"), verdictFilter("To review", "review")];
  const list = rowList(data, [...filters, ...changeFilters(summary)]);

  /** @param {Filter} filter */
  function showRows(filter) {
    list.choose(filter);
    list.view.scrollIntoView();
  }

  const view = element(
    "div",
    "batch-view",
    !isNested && headline(data),
    ...cautions(data),
    verdictChart(runs, showRows),
    faults.length > 0 && faultChart(faults, sideBySide, showRows),
    measured.length > 0 && accuracyChart(measured),
    Boolean(summary.fields?.length) && driftChart(summary),
    data.rows.length + data.rows_omitted > 0 && list.view,
  );
  return isNested ? lowerHeadings(view) : view;
}
