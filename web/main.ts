// Joins the page's parts.
import { BatchView } from "./batch/view.js";
import { CheckView } from "./check/view.js";
import type { Trial } from "./check/work.js";
import { ContractBox } from "./contract_box.js";
import { byId, download } from "./dom.js";
import { allAnswered, Engine } from "./engine.js";
import { SchemaView } from "./schema/view.js";
import { Shelf } from "./shelf.js";
import { goTo, startTabs } from "./tabs.js";

/** That of package.json, which build.mjs puts in. */
declare const VERSION: string;

const engine = new Engine();
const selfTest = engine.run("selfTest").catch(({ message }: Error) => [message]);
const contract = new ContractBox(engine, onEdit);
const check = new CheckView(engine, contract, onEdit);
const batch = new BatchView(contract);
new SchemaView(engine, contract, tryValue);

/** Saving waits, so that it does not see a change of several boxes half made. */
function onEdit(): void {
  queueMicrotask(() => shelf.save());
}

function tryValue(trial: Trial): void {
  goTo("check");
  check.tryValue(trial);
}

async function downloadReport(): Promise<void> {
  const failures = await selfTest;
  await allAnswered();
  const report = {
    version: VERSION,
    self_test: { passed: failures.length === 0, failures },
    contract: contract.text,
    ...check.report,
    batch: batch.report,
  };
  download("assay-report.json", JSON.stringify(report, null, 2));
}

async function showSelfTest(): Promise<void> {
  const failures = await selfTest;
  const status = byId("self-test");
  status.classList.add(failures.length ? "fail" : "pass");
  status.textContent = failures.length
    ? `Self-test failed: ${failures.join("; ")}`
    : "Self-test passed";
}

const shelf = new Shelf({
  read: () => ({ contract: contract.text, ...check.work }),
  write(work) {
    contract.editor.restart(work.contract);
    check.work = work;
  },
});
byId("version").textContent = VERSION;
byId("download-report").onclick = downloadReport;

startTabs();
void showSelfTest();
