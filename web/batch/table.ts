// Makes the core's "rows" from a table, by the rules of docs/reference/inputs.md.
import type { CsvRow } from "./csv.js";

const MOST_LISTED = 40;
const LONGEST_LISTED = 60;

interface Column {
  name: string;
  /** The first token of a pointer to it. */
  token: string;
  isUnnamed: boolean;
  isRepeated: boolean;
}

function columnsOf(cells: string[]): Column[] {
  const names = cells.map((cell) => cell.trim());
  return names.map((given, index) => {
    const isUnnamed = given === "" || names.indexOf(given) < index;
    const name = isUnnamed ? `column ${index + 1}` : given;
    const token = name.replaceAll("~", "~0").replaceAll("/", "~1");
    return { name, token, isUnnamed, isRepeated: !isUnnamed && names.lastIndexOf(given) > index };
  });
}

function listed(columns: Column[], token?: string): string {
  const names = columns
    .slice(0, MOST_LISTED)
    .map(({ name }) => JSON.stringify([...name].slice(0, LONGEST_LISTED).join("")));
  const more = columns.length > MOST_LISTED ? ` and ${columns.length - MOST_LISTED} more` : "";
  const list = `its columns are ${names.join(", ")}${more}`;
  if (columns.some(({ name }) => name.toLowerCase() === token?.toLowerCase())) {
    return list;
  }
  return columns.filter(({ isUnnamed }) => !isUnnamed).length === 1
    ? `${list}; the first row is likely a title, so delete all above the header`
    : `${list} (the first row must be the header, with no title above it)`;
}

function pointerProblem(columns: Column[], token?: string): string | undefined {
  if (token === undefined) {
    return "this is a table, so name the column to check";
  }
  const [match, other] = columns.filter((column) => column.token === token);
  if (token !== "*" && (!match || other || match.isRepeated)) {
    return `the table has ${match ? "more than one" : "no"} column ${JSON.stringify(token)}`;
  }
}

/** The text is passed on as it is, so that the core sees its digits and any repeated names. */
function isJson(cell: string): boolean {
  try {
    JSON.parse(cell);
    return true;
  } catch {
    return false;
  }
}

export class Table {
  columns: Column[] = [];
  readonly #token?: string;
  readonly #entersCell: boolean;
  #hasRows = false;

  constructor(at?: string) {
    const tokens = at?.split("/") ?? [];
    this.#token = tokens[1];
    this.#entersCell = tokens.length > 2;
  }

  /** There is a line for each of the file's, so that results give the file's line numbers. */
  async *lines(pieces: AsyncIterable<CsvRow[]>): AsyncGenerator<string> {
    let line = 1;
    for await (const rows of pieces) {
      let text = "";
      for (const row of rows) {
        text += this.#convert(row, line) + "\n".repeat(row.breaks);
        line += row.breaks;
      }
      yield text;
    }
    if (this.columns.length > 0 && !this.#hasRows) {
      throw new Error("no records; the table has a header and no rows");
    }
  }

  #convert({ cells, fault }: CsvRow, line: number): string {
    const filled = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    if (filled === 0 && !fault) {
      return "";
    }
    if (this.columns.length === 0) {
      if (fault) {
        throw new Error(`line ${line}: ${fault}`);
      }
      this.#takeHeader(cells);
      return "";
    }
    this.#hasRows = true;
    const width = this.columns.length;
    const lacksOutput = this.columns.slice(cells.length).some((column) => this.#isOutput(column));
    if (!fault && (filled > width || lacksOutput)) {
      fault =
        `the row has ${cells.length} cell${cells.length === 1 ? "" : "s"}, but the header has ` +
        `${width}; a cell that holds the delimiter or a line break needs quotes`;
    }
    return fault ? `!${fault}` : this.#record(cells);
  }

  #takeHeader(cells: string[]): void {
    if (cells.length <= 2 && /^sep=.?$/i.test(cells[0])) {
      return;
    }
    this.columns = columnsOf(cells);
    const problem = pointerProblem(this.columns, this.#token);
    if (problem) {
      throw new Error(`${problem}; ${listed(this.columns, this.#token)}`);
    }
  }

  #isOutput({ token, isUnnamed }: Column): boolean {
    return this.#token === "*" ? !isUnnamed : this.#token === token;
  }

  /** Only the output's cells are looked into, since the page points at no others. */
  #record(cells: string[]): string {
    const members = [];
    for (const [index, column] of this.columns.entries()) {
      const cell = cells[index] ?? "";
      const name = JSON.stringify(column.name);
      const isValue = this.#entersCell && this.#isOutput(column) && /^\s*[[{]/.test(cell);
      if (isValue && !isJson(cell)) {
        return `!the JSON can't be read in the column ${name}`;
      }
      if (cell !== "" || !column.isUnnamed || this.#isOutput(column)) {
        members.push(`${name}:${isValue ? cell.replace(/[\r\n]/g, " ") : JSON.stringify(cell)}`);
      }
    }
    return `{${members.join(",")}}`;
  }
}
