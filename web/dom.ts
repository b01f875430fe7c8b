// Builds elements. Strings only ever become text nodes, so pasted markup stays text.
import type { Verdict } from "../bindings/js/dist/index.js";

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

export function table(headings: Child[], rows: Child[][]): HTMLTableElement {
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, cell))));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
