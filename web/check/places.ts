// Finds the text of a finding or a span, where the core's place is a string that holds it.
import type { Finding, Result, Span } from "../../bindings/js/dist/index.js";
import { endOfValue, rangeOfValueAt, type Range } from "../selection.js";

const BETWEEN_VALUES = /[\s,:]*/y;
const ESCAPE_OR_UNIT = /\\u.{4}|\\.|[^]/y;
/** Prose can hold any number of brackets. Past these, the whole string is marked. */
const MOST_OPENINGS_TRIED = 20;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function nextValue(json: string, offset: number): Range {
  BETWEEN_VALUES.lastIndex = offset;
  const from = offset + (BETWEEN_VALUES.exec(json)?.[0].length ?? 0);
  return { from, to: endOfValue(json, from) };
}

function childOf(json: string, parent: Range, token: string): Range | undefined {
  const isObject = json[parent.from] === "{";
  if (!isObject && json[parent.from] !== "[") {
    return undefined;
  }
  let next = nextValue(json, parent.from + 1);
  for (let index = 0; next.from < parent.to - 1; index++) {
    const name = isObject ? parsed(json.slice(next.from, next.to)) : String(index);
    const child = isObject ? nextValue(json, next.to) : next;
    if (name === token) {
      return child;
    }
    next = nextValue(json, child.to);
  }
  return undefined;
}

/** A pointer that leads nowhere gives the last value on its way. */
function follow(json: string, root: Range, pointer: string): Range {
  let reached = root;
  for (const token of pointer.split("/").slice(1)) {
    const child = childOf(json, reached, token.replaceAll("~1", "/").replaceAll("~0", "~"));
    if (!child) {
      break;
    }
    reached = child;
  }
  return reached;
}

/** Turns a range of a string's content into one of the text. Each escape is one code unit. */
function withinLiteral(text: string, literal: Range, inner: Range): Range {
  const advance = (start: number, units: number): number => {
    ESCAPE_OR_UNIT.lastIndex = start;
    for (let passed = 0; passed < units; passed++) {
      ESCAPE_OR_UNIT.test(text);
    }
    return ESCAPE_OR_UNIT.lastIndex;
  };
  const from = advance(literal.from + 1, inner.from);
  return { from, to: advance(from, inner.to - inner.from) };
}

function rangeOfOutput(content: string, value: unknown): Range | undefined {
  const wanted = JSON.stringify(value);
  return [...content.matchAll(/[{[]/g)]
    .slice(0, MOST_OPENINGS_TRIED)
    .map(({ index }) => nextValue(content, index))
    .find(({ from, to }) => JSON.stringify(parsed(content.slice(from, to))) === wanted);
}

/** In a response, the core gives the place of the string in which the output is escaped. */
export function rangeOfFinding(text: string, finding: Finding, { value }: Result): Range {
  const outer = rangeOfValueAt(text, finding.line, finding.column);
  const content = text[outer.from] === '"' && parsed(text.slice(outer.from, outer.to));
  if (typeof content !== "string") {
    return outer;
  }
  const output = rangeOfOutput(content, value);
  return output
    ? withinLiteral(text, outer, follow(content, output, finding.instance_location))
    : outer;
}

function rangeOfBytes(text: string, { start, end }: Span): Range {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const unitsBefore = (count: number): number => decoder.decode(bytes.subarray(0, count)).length;
  return { from: unitsBefore(start), to: unitsBefore(end) };
}

export function rangeOfSpan(source: string, span: Span): Range {
  if (span.context_location === null) {
    return rangeOfBytes(source, span);
  }
  const holder = follow(source, nextValue(source, 0), span.context_location);
  const content = parsed(source.slice(holder.from, holder.to));
  return typeof content === "string"
    ? withinLiteral(source, holder, rangeOfBytes(content, span))
    : holder;
}
