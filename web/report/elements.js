// Builds elements and words. Strings become text nodes, so users' text is never parsed as markup.
import { oneTabStop } from "./roving.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) {
    made.className = className;
  }
  for (const child of children) {
    if (child) {
      made.append(typeof child === "string" ? visible(child) : child);
    }
  }
  return made;
}

/**
 * Spells out the characters that would hide or turn the text around them.
 * @param {string} text
 */
function visible(text) {
  return text.replace(/(?![\t\n\r])[\p{Cc}\p{Bidi_Control}]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/**
 * @param {string} className
 * @param {() => void} act
 * @param {Child[]} children
 */
export function button(className, act, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", act);
  return made;
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return element("section", "", element("h2", "heading", title), ...children);
}

/**
 * Each cell knows its heading, which a narrow screen shows beside it.
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  const body = rows.map((row) => element("tr", "", ...row.map((cell) => element("td", "", cell))));
  for (const row of body) {
    [...row.cells].forEach((cell, index) => (cell.dataset.heading = headings[index]));
  }
  const whole = element("table", "", element("thead", "", head), element("tbody", "", ...body));
  const frame = element("div", "chart", whole);
  if (frame.querySelector("button")) {
    oneTabStop(frame);
  } else {
    frame.tabIndex = 0;
  }
  return frame;
}

/** @param {number} number */
export function count(number) {
  return number.toLocaleString("en-US");
}

/**
 * Only all and none read as 100% and 0%.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.001) {
    return "<0.1%";
  }
  return share > 0.999 && share < 1 ? ">99.9%" : `${(share * 100).toFixed(1)}%`;
}

/** @param {string} pointer */
export function fieldName(pointer) {
  return pointer === "" ? "(the whole reply)" : pointer;
}
