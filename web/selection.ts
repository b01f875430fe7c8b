// Finds the text that a finding is about.

export interface Range {
  from: number;
  to: number;
}

const TOKEN = /"(?:[^"\\]|\\.)*"?|[^\s"{}[\],:]+|[^]/y;

/** Lines and columns count from 1, and columns count code points. */
function offsetOf(text: string, line: number, column: number): number {
  let offset = 0;
  for (let passed = 1; passed < line; passed++) {
    offset = text.indexOf("\n", offset) + 1;
  }
  for (let passed = 1; passed < column && offset < text.length; passed++) {
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  return offset;
}

export function endOfValue(text: string, start: number): number {
  let depth = 0;
  let end = start;
  do {
    TOKEN.lastIndex = end;
    const token = TOKEN.exec(text)?.[0];
    if (token === undefined) {
      break;
    }
    depth += Number(token === "{" || token === "[") - Number(token === "}" || token === "]");
    end += token.length;
  } while (depth > 0);
  return end;
}

export function rangeOfValueAt(text: string, line: number, column: number): Range {
  // A fault at the very end gets the last character, since an empty range shows nothing.
  const from = Math.max(0, Math.min(offsetOf(text, line, column), text.length - 1));
  return { from, to: endOfValue(text, from) };
}
