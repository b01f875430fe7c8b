// Shows a reply with its faults marked. JSON is laid out from its tokens, and is never parsed, so
// that numbers stay as they were written and a value that was cut short can still be shown.
import { element } from "./elements.js";

/** @import { Finding, Result } from "./data.js" */
/** @typedef {{ pointer: string, index: number | null, holder: HTMLElement }} Open */

const TOKEN = /"(?:[^"\\]|\\.)*"?|[{}[\],:]|[^{}[\],:"]+/gs;
const DEEPEST_INDENT = 20;

/**
 * The step of a pointer for a member's name, which may have been cut short.
 * @param {string} token
 */
function stepFor(token) {
  try {
    return JSON.parse(token).replaceAll("~", "~0").replaceAll("/", "~1");
  } catch {
    return token;
  }
}

/** @param {number} depth */
function lineBreak(depth) {
  return `\n${"  ".repeat(Math.min(depth, DEEPEST_INDENT))}`;
}

/**
 * Adds the element that will hold the value at a pointer, and takes its findings off the list.
 * @param {HTMLElement} parent
 * @param {string} pointer
 * @param {Set<Finding>} unmarked
 */
function holderFor(parent, pointer, unmarked) {
  const here = [...unmarked].filter((finding) => finding.instance_location === pointer);
  if (here.length === 0) {
    return parent;
  }
  here.forEach((finding) => unmarked.delete(finding));
  const mark = element("mark", here[0].severity);
  mark.title = here.map((finding) => finding.message).join("\n");
  return parent.appendChild(mark);
}

/**
 * @param {string} json
 * @param {Set<Finding>} unmarked
 */
function markedJson(json, unmarked) {
  const block = element("pre", "");
  const tokens = json.match(TOKEN) ?? [];
  /** @type {Open[]} */
  const open = [];
  let pointer = "";
  let holder = holderFor(block, pointer, unmarked);
  tokens.forEach((token, at) => {
    const parent = open.at(-1);
    const opensEntry = ["{", "[", ","].includes(tokens[at - 1]);
    if (parent && (token === "}" || token === "]")) {
      open.pop();
      parent.holder.append(opensEntry ? "" : lineBreak(open.length), token);
    } else if (parent && token === ",") {
      parent.holder.append(token);
    } else {
      if (parent && opensEntry) {
        pointer = `${parent.pointer}/${parent.index === null ? stepFor(token) : parent.index++}`;
        parent.holder.append(lineBreak(open.length));
        holder = holderFor(parent.holder, pointer, unmarked);
      }
      holder.append(element("span", "", token === ":" ? ": " : token));
      if (token === "{" || token === "[") {
        open.push({ pointer, index: token === "[" ? 0 : null, holder });
      }
    }
  });
  return block;
}

/**
 * @param {string} before
 * @param {string} after
 */
function markedText(before, after) {
  const mark = element("mark", after ? "high" : "high end", after || "the text ends here");
  return element("pre", "", before, mark);
}

/**
 * @param {Result} result
 * @returns {HTMLElement[]}
 */
export function markedReply(result) {
  if (result.json === undefined) {
    const { before_fault: before, from_fault: after = "" } = result;
    return before === undefined ? [] : [markedText(before, after)];
  }
  const unmarked = new Set(result.findings);
  const blocks = [markedJson(result.json, unmarked)];
  // What is still unmarked lies beyond the cut, and is shown by itself.
  for (const { instance_location: pointer, severity, json } of unmarked) {
    if (json !== undefined) {
      blocks.push(element("pre", "", `${pointer}: `, element("mark", severity, json)));
    }
  }
  return blocks;
}
