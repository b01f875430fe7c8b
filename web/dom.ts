// Builds elements. Strings only ever become text nodes, so pasted markup stays text.
import type { Verdict } from "../bindings/js/dist/index.js";
import { oneTabStop } from "./roving.js";

export type Child = Node | string;

export function byId<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function code(text: string, className = ""): HTMLElement {
  return element("code", { className }, text);
}

export function pathOf(pointer: string): HTMLElement {
  return code(pointer || "(root)");
}

export function badge(text: string, tone: Verdict): HTMLElement {
  return element("span", { className: `badge ${tone}` }, text);
}

/** On a phone the cells of a row are stacked, each with its heading. All of it is one Tab stop. */
export function table(headings: Child[], rows: Child[][]): HTMLTableElement {
  const heads = headings.map((heading) => element("th", { scope: "col" }, heading));
  const cellOf = (content: Child, column: number): HTMLElement => {
    const cell = element("td", {}, content);
    cell.dataset.heading = heads[column]?.textContent ?? "";
    return cell;
  };
  const made = element(
    "table",
    { className: "stacks" },
    element("thead", {}, element("tr", {}, ...heads)),
    element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(cellOf)))),
  );
  oneTabStop(made);
  return made;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
