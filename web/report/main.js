// Starts the report that the command writes.
import { batchView } from "./batch_view.js";

const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.title = `assay report: ${data.schema}`;
document.querySelector("main")?.replaceChildren(batchView(data));
