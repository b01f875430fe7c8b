// A dropped JSON Lines file: progress, and charts of its verdicts and its commonest faults.
import type { BatchReport, Result, Verdict } from "../../bindings/js/dist/index.js";
import { byId, element, pathOf, type Child } from "../dom.js";
import { Engine } from "../engine.js";

const MOST_FAULTS_SHOWN = 10;
const VERDICTS: Verdict[] = ["pass", "review", "fail"];

interface Bar {
  label: Child[];
  count: number;
  tone: Verdict;
}

const spell = (count: number): string => count.toLocaleString("en");

function chart(title: string, bars: Bar[]): Child[] {
  const longest = Math.max(1, ...bars.map((bar) => bar.count));
  const rows = bars.map(({ label, count, tone }) => {
    const bar = element("div", { className: `bar ${tone}` });
    bar.style.width = count > 0 ? `max(2px, ${(100 * count) / longest}%)` : "0";
    const figure = element("span", { className: "count" }, spell(count));
    return element("li", {}, element("span", {}, ...label), bar, figure);
  });
  return listed(title, rows, "chart");
}

function listed(title: string, items: HTMLElement[], className = ""): Child[] {
  return items.length ? [element("h3", {}, title), element("ul", { className }, ...items)] : [];
}

function failureItem({ line, findings }: Result): HTMLElement {
  const telling = findings.find(({ severity }) => severity !== "low") ?? findings[0];
  const place = pathOf(telling?.instance_location ?? "");
  return element("li", {}, `Line ${spell(line)}: `, place, ` ${telling?.message ?? ""}`);
}

function showReport({ summary, failures }: BatchReport): void {
  const faults = summary.findings.filter(({ severity }) => severity !== "low");
  const signals = summary.signals.filter(({ severity }) => severity !== "low");
  byId("batch-results").replaceChildren(
    ...chart(
      "Verdicts",
      VERDICTS.map((tone) => ({ label: [tone], count: summary.verdicts[tone], tone })),
    ),
    ...chart(
      "Commonest faults",
      faults.slice(0, MOST_FAULTS_SHOWN).map((fault) => ({
        label: [pathOf(fault.instance_location), ` ${fault.code}`],
        count: fault.count,
        tone: fault.severity === "high" ? "fail" : "review",
      })),
    ),
    ...listed(
      "Over the batch",
      signals.map(({ instance_location, message }) =>
        element("li", {}, pathOf(instance_location), ` ${message}`),
      ),
    ),
    ...listed("The first that did not pass", failures.slice(0, MOST_FAULTS_SHOWN).map(failureItem)),
  );
}

export class BatchView {
  /** Of the last file that was read to its end. */
  report?: BatchReport & { file: string };
  #file?: File;
  #engine?: Engine;
  readonly #progress = byId<HTMLProgressElement>("batch-progress");

  constructor(private readonly schema: () => string) {
    const input = byId<HTMLInputElement>("batch-file");
    input.onchange = () => {
      void this.check(input.files?.[0]);
      input.value = "";
    };
    document.ondragover = (event) => this.#follow(event, true);
    document.ondragleave = (event) => this.#follow(event, false);
    document.ondrop = (event) => {
      if (this.#follow(event, false)) {
        byId("drop-zone").scrollIntoView();
        void this.check(event.dataTransfer?.files[0]);
      }
    };
  }

  /** Returns whether files are being dragged; text is left to the boxes. */
  #follow(event: DragEvent, isOver: boolean): boolean {
    const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
    if (hasFiles) {
      event.preventDefault();
      document.body.classList.toggle("dragging", isOver);
    }
    return hasFiles;
  }

  /** Each file gets a worker of its own, so that typing stays quick and a new file can end it. */
  async check(file = this.#file): Promise<void> {
    if (!file) {
      return;
    }
    this.#engine?.stop();
    this.#file = file;
    this.report = undefined;
    const engine = (this.#engine = new Engine((share) => (this.#progress.value = share)));
    this.#progress.value = 0;
    this.#progress.hidden = false;
    byId("batch-results").replaceChildren();
    byId("batch-status").textContent = `Checking ${file.name}…`;
    try {
      this.#finish(file, await engine.run("batch", this.schema(), file));
    } catch (error) {
      byId("batch-status").textContent =
        `${file.name} was not checked: ${(error as Error).message}`;
    }
    this.#progress.hidden = true;
    engine.stop();
  }

  #finish(file: File, report: BatchReport): void {
    const { checked, verdicts } = report.summary;
    this.report = { file: file.name, ...report };
    byId("batch-status").textContent =
      `${file.name}: ${spell(checked)} checked, ${spell(verdicts.pass)} passed, ` +
      `${spell(verdicts.review)} to review, ${spell(verdicts.fail)} failed.`;
    if (checked > 0) {
      showReport(report);
    }
  }
}
