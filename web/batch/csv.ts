// Cuts CSV and TSV into rows of cells with Papa Parse, in the dialects that the command reads.
import Papa from "papaparse";

const SAMPLE_LENGTH = 1 << 16;
const STRAY_QUOTE =
  "a quoted cell goes on after its closing quote; a quote within it must be written twice";
const OPEN_QUOTE = "a quoted cell is never closed, so the rest of the table is not read";
const NOT_UTF8 = "the row is not UTF-8; save the table as UTF-8";

export interface CsvRow {
  cells: string[];
  /** How many line breaks it spans, with its last. */
  breaks: number;
  fault?: string;
}

interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
}

/** Papa Parse's own guess weighs all rows, so the commas of JSON in the cells mislead it. */
function dialectOf(text: string, usualDelimiter: string): Dialect {
  const [, header, end] = /^[ \r\n]*((?:"[^"]*"|[^\r\n])*)(\r*\n?)/.exec(text) as string[];
  const bare = header.replace(/"[^"]*"/g, "");
  const times = (mark: string): number => bare.split(mark).length - 1;
  const [commonest] = [";", ",", "|"].sort((left, right) => times(right) - times(left));
  const declared = /^"?sep=(.)"?$/i.exec(header)?.[1];
  return {
    delimiter: declared ?? ["\t", commonest].find((mark) => times(mark) > 0) ?? usualDelimiter,
    newline: end.endsWith("\r") ? "\r" : "\n",
  };
}

/** Spaces around a cell count only within quotes. */
function unpadded(cell: string, row: string): string {
  const bare = cell.replace(/^[ \r\n]+/, "").replace(/(?<![ \r\n])[ \r\n]+$/, "");
  return bare !== cell && row.includes(`"${cell.replaceAll('"', '""')}"`) ? cell : bare;
}

/** Papa Parse reads on to a later quote, which would hide rows. The row ends with its line. */
function endOfBrokenRow(text: string, cellStart: number, newline: string): number {
  let quote = text.indexOf('"', cellStart);
  while (text[quote + 1] === '"') {
    quote = text.indexOf('"', quote + 2);
  }
  return text.indexOf(newline, quote) + 1 || text.length;
}

/** Returns the whole rows that open the text, and what is left of it. */
function takeRows(text: string, dialect: Dialect, isLast: boolean): [CsvRow[], string] {
  const rows: CsvRow[] = [];
  for (let mustResume = true; mustResume;) {
    let start = 0;
    mustResume = false;
    const step = ({ data, errors, meta }: Papa.ParseStepResult<string[]>, parser: Papa.Parser) => {
      const stray = errors.find(({ code }) => code === "InvalidQuotes");
      const end = stray ? endOfBrokenRow(text, stray.index ?? start, dialect.newline) : meta.cursor;
      if (end >= text.length && !isLast) {
        return parser.abort();
      }
      const row = text.slice(start, end);
      rows.push({
        cells: data.map((cell) => unpadded(cell, row)),
        breaks: row.split(dialect.newline).length - 1,
        fault: stray ? STRAY_QUOTE : errors.length > 0 ? OPEN_QUOTE : undefined,
      });
      start = end;
      if (stray) {
        mustResume = true;
        parser.abort();
      }
    };
    // Papa Parse drops one byte-order mark. With this one, its offsets are those of the text.
    Papa.parse(`\uFEFF${text}`, { ...dialect, fastMode: false, step });
    text = text.slice(start);
  }
  return [rows, text];
}

/** Yields the rows of each piece together. */
export async function* csvRows(
  bytes: AsyncIterator<Uint8Array>,
  usualDelimiter: string,
): AsyncGenerator<CsvRow[]> {
  const [lenient, strict] = [new TextDecoder(), new TextDecoder("utf-8", { fatal: true })];
  let dialect: Dialect | undefined;
  let isUtf8 = true;
  let pending = "";
  for (let wanted = SAMPLE_LENGTH, isLast = false; !isLast;) {
    const { value, done } = await bytes.next();
    isLast = done ?? false;
    pending += lenient.decode(value, { stream: !isLast });
    try {
      strict.decode(value, { stream: !isLast });
    } catch {
      isUtf8 = false;
    }
    if (isLast || pending.length >= wanted) {
      dialect ??= dialectOf(pending.slice(0, SAMPLE_LENGTH), usualDelimiter);
      const [rows, rest] = takeRows(pending, dialect, isLast);
      const isDamaged = (row: CsvRow): boolean => !isUtf8 && row.cells.join().includes("\uFFFD");
      yield rows.map((row) => (isDamaged(row) ? { ...row, fault: row.fault ?? NOT_UTF8 } : row));
      pending = rest;
      // A long row is parsed again only when it has doubled, so the time stays linear.
      wanted = 2 * rest.length;
    }
  }
}
