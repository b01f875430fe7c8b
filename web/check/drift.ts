// Whether the candidates agree, where they don't, and which of them were left out.
import { badge, byId, code, element, pathOf, table, type Child } from "../dom.js";
import type { Drift, Item } from "./compare.js";
import { counted } from "./words.js";

const LIST = new Intl.ListFormat("en-GB");

function describe({ consistency, items, left_out }: Drift): Child[] {
  if (consistency === "drift") {
    return [badge("Drift", "review"), " The outputs do not all say the same."];
  }
  if (consistency === "stable") {
    const which = left_out.length ? "The outputs that were compared" : "All candidates";
    return [badge("Stable", "pass"), ` ${which} say the same.`];
  }
  const isPartly = items.some(({ groups }) => groups[0]?.names.length > 1);
  return [
    isPartly
      ? "Some of the outputs could not be compared."
      : "It takes two outputs that fit the schema to compare them.",
  ];
}

function cell(value: string | undefined): Child {
  return value === undefined ? "absent" : code(value, "changed");
}

function differences({ groups, changes, missing }: Item): HTMLElement {
  const headings = groups.map(({ names }) => LIST.format(names));
  const rows = changes.map(({ pointer, values }) => [pathOf(pointer), ...values.map(cell)]);
  const tools = groups.map(({ tool }) => tool);
  if (new Set(tools).size > 1 || (missing.length > 0 && tools.some(Boolean))) {
    rows.unshift(["Tool", ...tools.map(cell)]);
  }
  return rows.length ? table(["What differs", ...headings], rows) : element("p");
}

function showItem(item: Item): HTMLElement[] {
  const { title, groups, missing, changes_omitted } = item;
  const sentences: string[] = [];
  if (title && groups.length === 1 && groups[0].names.length > 1) {
    sentences.push(`It is the same in ${LIST.format(groups[0].names)}.`);
  }
  if (missing.length > 0) {
    sentences.push(`It is missing from ${LIST.format(missing)}.`);
  }
  if (changes_omitted > 0) {
    sentences.push(`The table leaves out ${counted(changes_omitted, "more difference")}.`);
  }
  if (sentences.length === 0 && groups.length < 2) {
    return [];
  }
  const heading = title ? [element("h3", {}, title)] : [];
  return [...heading, element("p", {}, sentences.join(" ")), differences(item)];
}

export function showDrift(drift: Drift | undefined): void {
  byId("consistency").replaceChildren(...(drift ? describe(drift) : ["Nothing was compared."]));
  byId("left-out").replaceChildren(
    ...(drift?.left_out ?? []).map(({ name, reason }) =>
      element("li", {}, element("b", {}, name), ` is left out. ${reason}`),
    ),
  );
  byId("drift").replaceChildren(...(drift?.items ?? []).flatMap(showItem));
}
