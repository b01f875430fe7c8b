// Whether the candidates that fit the schema agree, and a side-by-side view of where they don't.
import { badge, byId, code, pathOf, table, type Child } from "../dom.js";
import type { Drift } from "./jobs.js";

function describe(drift: Drift | undefined): Child[] {
  if (drift?.consistency === "stable") {
    const count = drift.groups[0].length;
    return [badge("STABLE", "pass"), ` All ${count} outputs that fit the schema are one value.`];
  }
  if (drift?.consistency === "drift") {
    const count = drift.groups.length;
    return [
      badge("DRIFT", "review"),
      ` The outputs that fit the schema are ${count} different values.`,
    ];
  }
  return ["It takes two outputs that fit the schema to compare them."];
}

export function showDrift(drift: Drift | undefined): void {
  byId("consistency").replaceChildren(...describe(drift));
  const view = byId("drift");
  view.hidden = !drift?.changes.length;
  if (!drift) {
    return;
  }
  const headings = drift.groups.map((numbers) => `Candidate ${numbers.join(", ")}`);
  const rows = drift.changes.map(({ pointer, values }) => [
    pathOf(pointer),
    ...values.map((value) => (value === undefined ? "absent" : code(value, "changed"))),
  ]);
  view.replaceChildren(table(["Path", ...headings], rows));
}
