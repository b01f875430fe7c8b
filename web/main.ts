// Joins the page's parts, and judges again whenever the text changes.
import { BatchView } from "./batch.js";
import { Candidates } from "./candidates.js";
import { CasesView } from "./cases.js";
import { byId, download, element } from "./dom.js";
import { showDrift } from "./drift.js";
import { Engine } from "./engine.js";
import { EXAMPLES, type Example } from "./examples.js";
import { showNotes, type Note } from "./findings.js";
import type { Judgement } from "./jobs.js";

const PAUSE_MILLISECONDS = 100;

const engine = new Engine();
const contractBox = byId<HTMLTextAreaElement>("contract");
const candidates = new Candidates(scheduleJudging);
const cases = new CasesView(engine, (value) => candidates.add(value).focus());
const batch = new BatchView(() => contractBox.value);

let edition = 0;
let isBatchStale = false;

function show({ contractHash, error, warnings, results, drift }: Judgement): void {
  const notes: Note[] = error
    ? [{ ...error, label: "the contract can't be used", severity: "high" }]
    : warnings.map((warning) => ({ ...warning, label: "warning", severity: "medium" }));
  byId("contract-hash").textContent = contractHash ?? "none";
  contractBox.ariaInvalid = String(Boolean(error));
  showNotes(byId("contract-notes"), contractBox, notes);
  candidates.show(results);
  showDrift(drift);
}

/** A failure must take the earlier verdicts off the page. */
function judge(): Promise<Judgement> {
  return engine.run("judge", contractBox.value, candidates.texts).catch(({ message }: Error) => ({
    error: { message, pointer: "", line: 1, column: 1 },
    warnings: [],
    results: [],
  }));
}

function scheduleJudging(): void {
  const wanted = ++edition;
  setTimeout(async () => {
    const judgement = wanted === edition ? await judge() : undefined;
    if (!judgement || wanted !== edition) {
      return;
    }
    show(judgement);
    if (isBatchStale) {
      isBatchStale = false;
      void batch.check();
    }
  }, PAUSE_MILLISECONDS);
}

function contractChanged(): void {
  isBatchStale = true;
  cases.clear();
  scheduleJudging();
}

function load(example: Example): void {
  contractBox.value = example.contract;
  candidates.replace(example.candidates);
  contractChanged();
}

async function downloadReport(): Promise<void> {
  const inputs = { contract: contractBox.value, candidates: candidates.texts };
  const { contractHash, ...judgement } = await judge();
  const report = { ...inputs, contract_sha256: contractHash, ...judgement, batch: batch.report };
  download("assay-report.json", JSON.stringify(report, null, 2));
}

async function showSelfTest(): Promise<void> {
  const failures = await engine.run("selfTest").catch(({ message }: Error) => [message]);
  const status = byId("self-test");
  status.classList.add(failures.length ? "fail" : "pass");
  status.textContent = failures.length
    ? `Self-test failed: ${failures.join("; ")}`
    : "Self-test passed";
}

const exampleChoice = byId<HTMLSelectElement>("example");
exampleChoice.append(...EXAMPLES.map(({ title }) => element("option", {}, title)));
exampleChoice.onchange = () => load(EXAMPLES[exampleChoice.selectedIndex]);
contractBox.oninput = contractChanged;
byId("generate-cases").onclick = () => cases.generate(contractBox.value);
byId("download-report").onclick = downloadReport;

void showSelfTest();
load(EXAMPLES[0]);
