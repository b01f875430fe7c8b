// Joins the page's parts.
import { BatchView } from "./batch/view.js";
import { CheckView } from "./check/view.js";
import { ContractBox } from "./contract_box.js";
import { byId, download, element } from "./dom.js";
import { Engine } from "./engine.js";
import { EXAMPLES, type Example } from "./examples.js";
import { CasesView } from "./schema/cases.js";
import { goTo, startTabs } from "./tabs.js";

const engine = new Engine();
const contract = new ContractBox(engine, EXAMPLES[0].contract);
const check = new CheckView(engine, contract, EXAMPLES[0]);
const batch = new BatchView(() => contract.text);
const cases = new CasesView(engine, tryValue);

function tryValue(text: string): void {
  goTo("check");
  check.tryValue({ text });
}

function load(example: Example): void {
  contract.editor.text = example.contract;
  check.work = example;
}

function downloadReport(): void {
  const report = { contract: contract.text, ...check.report, batch: batch.report };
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
contract.onChange(() => cases.clear());
contract.onChange(() => void batch.check());
byId("generate-cases").onclick = () => cases.generate(contract.text);
byId("download-report").onclick = downloadReport;

startTabs();
void showSelfTest();
