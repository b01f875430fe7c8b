// The rows that did not pass: a list that can be filtered, whose rows open.
import { button, count, element, fieldName, section } from "./elements.js";
import { markedReply } from "./marked.js";
import { oneTabStop } from "./roving.js";

/** @import { Answer, Filter, Finding, ReportData, Result, Row } from "./data.js" */

const ROWS_AT_ONCE = 50;

/** @param {string} verdict */
function badge(verdict) {
  return element("span", `badge ${verdict}`, verdict);
}

/** @param {Finding} finding */
function findingLine({ instance_location: pointer, code, message }) {
  const kind = element("span", "quiet", ` (${code})`);
  return element("li", "", element("code", "", fieldName(pointer)), `: ${message}`, kind);
}

/** @param {Result} result */
function placeOf({ source, line }) {
  return `${source ?? "input"}:${line}`;
}

/**
 * @param {Answer} answer
 * @param {boolean} isAlone Its row's heading then has its verdict, and its place or its id.
 */
function answerView({ result }, isAlone) {
  const place = placeOf(result);
  const further = (result.further_faults ?? []).map(
    ({ field, code, missing }) => ` ${fieldName(field)}: ${code}${missing ? ` "${missing}"` : ""}.`,
  );
  const omitted = result.findings_omitted;
  return element(
    "div",
    "answer",
    (!isAlone || result.id !== undefined || result.tool) &&
      element(
        "p",
        "",
        !isAlone && badge(result.verdict),
        ` ${place}`,
        result.tool && `, calling ${result.tool}`,
      ),
    element("ul", "", ...result.findings.map(findingLine)),
    omitted > 0 && element("p", "quiet", `Findings left out: ${count(omitted)}.`, ...further),
    ...markedReply(result),
  );
}

/** @param {Row} row */
function hasFailed(row) {
  return row.some((answer) => answer.result.verdict === "fail");
}

/** @param {Row} row */
function rowView(row) {
  const worst = hasFailed(row) ? "fail" : "review";
  const { result } = row.findLast((answer) => answer.result.verdict === worst) ?? row[0];
  const fault = result.findings.at(0);
  const place = fault?.instance_location && `${fault.instance_location}: `;
  const heading = element(
    "summary",
    "",
    element("span", "badges", ...row.map((answer) => badge(answer.result.verdict))),
    element("strong", "", result.id ?? placeOf(result)),
    element("span", "quiet", place, fault?.message),
  );
  const details = element("details", "", heading);
  const answers = () => row.map((answer) => answerView(answer, row.length === 1));
  const fill = () => details.append(element("div", "answers", ...answers()));
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

/**
 * @param {Row} row
 * @param {string} words In lower case.
 */
function mentions(row, words) {
  return row.some(({ result }) => {
    const { id, json, before_fault: before, from_fault: after } = result;
    const faults = result.findings.flatMap((one) => [one.code, one.instance_location, one.message]);
    const texts = [id, placeOf(result), json, before, after, ...faults];
    return texts.some((text) => text?.toLowerCase().includes(words));
  });
}

/** @param {ReportData} data */
function omissionNote({ rows, rows_omitted: omitted }) {
  const words =
    `This report holds ${count(rows.length)} of the ${count(rows.length + omitted)} rows that ` +
    `did not pass. The other ${count(omitted)} are left out here, and counted in the charts.`;
  return omitted > 0 && element("p", "note", words);
}

/**
 * Each step doubles the list, so that a few reach the end of a long one.
 * @param {HTMLElement} list
 * @param {Row[]} rows
 * @returns {HTMLElement} The first of the new rows.
 */
function appendRows(list, rows) {
  const step = Math.max(ROWS_AT_ONCE, list.childElementCount);
  const views = rows.slice(0, step).map(rowView);
  views.forEach((view) => list.append(view));
  const rest = rows.slice(step);
  if (rest.length > 0) {
    const showMore = () => {
      more.remove();
      appendRows(list, rest).querySelector("summary")?.focus();
    };
    const more = button("chip", showMore, `Show more (${count(rest.length)} to go)`);
    list.append(more);
  }
  return views[0];
}

/**
 * @param {ReportData} data
 * @param {Filter[]} filters Those that have a button of their own.
 * @returns {{ view: HTMLElement, choose: (filter: Filter) => void }}
 */
export function rowList(data, filters) {
  const all = { name: "All", takes: () => true };
  const chips = element("div", "chips");
  const search = element("input", "");
  const status = element("p", "quiet");
  const list = element("div", "rows");
  const sorted = [...data.rows.filter(hasFailed), ...data.rows.filter((row) => !hasFailed(row))];
  /** @type {Filter} */
  let chosen = all;

  function draw() {
    const words = search.value.toLowerCase();
    const rows = sorted.filter((row) => chosen.takes(row) && (!words || mentions(row, words)));
    status.textContent = `${count(rows.length)} of the ${count(data.rows.length)} rows here`;
    list.replaceChildren();
    appendRows(list, rows);
  }

  /** @param {Filter} filter */
  function choose(filter) {
    chosen = filter;
    const hadFocus = chips.contains(document.activeElement);
    chips.replaceChildren();
    for (const offered of new Set([all, ...filters, filter])) {
      const chip = chips.appendChild(button("chip", () => choose(offered), offered.name));
      chip.ariaPressed = String(offered === filter);
      if (hadFocus && offered === filter) {
        chip.focus();
      }
    }
    draw();
  }

  Object.assign(search, { type: "search", placeholder: "Search", ariaLabel: "Search the rows" });
  search.addEventListener("input", draw);
  status.role = "status";
  choose(all);
  oneTabStop(list);
  const controls = element("div", "controls", chips, search);
  const view = section("Rows that did not pass", omissionNote(data), controls, status, list);
  return { view, choose };
}
