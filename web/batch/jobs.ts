// What the worker does for a batch.
import { AssayError, Contract, type FileReport } from "../../bindings/js/dist/index.js";
import { csvRows } from "./csv.js";
import { decoded } from "./decoding.js";
import { Table } from "./table.js";

export interface Reading {
  at?: string;
  tool?: string;
}

export interface Outcome {
  /** There is either a report or a problem. */
  report?: FileReport;
  problem?: string;
  /** Pointers to the columns of a table. */
  columns: string[];
}

type Tell = (share: number) => void;

const problemOf = (error: unknown): string =>
  error instanceof AssayError ? error.reason : (error as Error).message;

async function checkTable(
  contract: Contract,
  file: File,
  reading: Reading,
  tell: Tell,
): Promise<Outcome> {
  const table = new Table(reading.at);
  const rows = csvRows(decoded(file, tell), /\.tsv(\.gz)?$/i.test(file.name) ? "\t" : ",");
  const outcome = await contract
    .reportFile(table.lines(rows), { ...reading, name: file.name, input_format: "rows" })
    .then(
      (report) => ({ report }),
      (error) => ({ problem: problemOf(error) }),
    );
  return { ...outcome, columns: table.columns.map(({ token }) => `/${token}`) };
}

/** The core tells a table by its name or its shape, and refuses it until it comes as rows. */
async function batch(
  schema: string,
  file: File,
  reading: Reading,
  tell: Tell = () => {},
): Promise<Outcome> {
  const contract = new Contract(schema);
  try {
    const bytes = decoded(file, tell);
    return {
      report: await contract.reportFile(bytes, { ...reading, name: file.name }),
      columns: [],
    };
  } catch (error) {
    const problem = problemOf(error);
    return problem.startsWith("this is a table")
      ? checkTable(contract, file, reading, tell)
      : { problem, columns: [] };
  }
}

export const batchJobs = { batch };
