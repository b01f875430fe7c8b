// Feeds a file to the core's batch, piece by piece. See batch_call.h.
import type { Compiled } from "./compiled.js";
import { core, type BatchPiece } from "./core.js";
import { AssayError } from "./errors.js";
import { isText, serialize, type Text } from "./serialize.js";
import type {
  BatchReport,
  CompareSummary,
  Excerpt,
  FileReport,
  FileSource,
  NamedFile,
  Result,
  Summary,
} from "./types.js";

const PIECE_LENGTH = 1 << 18;
const MOST_FAILURES_KEPT = 20;
const MOST_ROWS = 100_000;
const MOST_ROW_CHARACTERS = 100_000_000;
const encoder = new TextEncoder();

interface Answer<Kind = Summary, Listed = Result> {
  results: Listed[];
  suggested_at?: string;
  summary?: Kind;
}

/** A large chunk is cut up, so that its results are never all held at once. */
function* piecesOf(chunk: Text): Generator<Text> {
  const isShort = chunk.length <= PIECE_LENGTH;
  if (typeof chunk === "string" && (isShort || !chunk.isWellFormed())) {
    yield chunk;
    return;
  }
  const bytes = typeof chunk === "string" ? encoder.encode(chunk) : chunk;
  for (let offset = 0; offset < bytes.length; offset += PIECE_LENGTH) {
    yield bytes.subarray(offset, offset + PIECE_LENGTH);
  }
}

async function* chunksOf(source: FileSource): AsyncGenerator<Text> {
  if (isText(source)) {
    yield source;
  } else if (source instanceof Blob) {
    for (let offset = 0; offset < source.size; offset += PIECE_LENGTH) {
      yield new Uint8Array(await source.slice(offset, offset + PIECE_LENGTH).arrayBuffer());
    }
  } else {
    yield* source;
  }
}

/** One batch, on a session of its own, since a shared one may be put out while input is awaited. */
class Batch<Kind = Summary, Listed = Result> {
  readonly #session: number;

  constructor(compiled: Compiled, options: object, { compares = false } = {}) {
    this.#session = core().compile(compiled.schema, compiled.options).session;
    try {
      core().openBatch(this.#session, serialize(options), compares);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  beginFile(name: string, isRun: boolean): void {
    core().beginFile(this.#session, name, isRun);
  }

  feed(bytes: Text, piece: BatchPiece): Answer<Kind, Listed> {
    return JSON.parse(core().feedBatch(this.#session, bytes, piece));
  }

  close(): void {
    core().release(this.#session);
  }
}

/** The results of a file, in order. It can be gone through once, and then has its `summary`. */
export class FileResults implements AsyncIterable<Result> {
  /** As the command's `--summary`; undefined until the last result has been taken. */
  summary?: Summary;
  /** How far the reading has come, in bytes, or in code units of short strings. */
  bytesRead = 0;
  readonly #results: AsyncGenerator<Result>;

  /** @internal */
  constructor(compiled: Compiled, source: FileSource, options: object) {
    const { name } = source as { name?: unknown };
    const named = typeof name === "string" ? { name, ...options } : options;
    this.#results = this.#read(compiled, source, named);
  }

  async *#read(compiled: Compiled, source: FileSource, options: object): AsyncGenerator<Result> {
    const batch = new Batch(compiled, options);
    try {
      for await (const chunk of chunksOf(source)) {
        for (const piece of piecesOf(chunk)) {
          this.bytesRead += piece.length;
          yield* batch.feed(piece, "more").results;
        }
      }
      const { results, summary } = batch.feed("", "last");
      yield* results;
      this.summary = summary;
    } finally {
      batch.close();
    }
  }

  [Symbol.asyncIterator](): AsyncGenerator<Result> {
    return this.#results;
  }
}

/** No lines at all are no error here: the summary then says that nothing was checked. */
function finishLines(batch: Batch): Answer {
  const soFar = batch.feed("", "more with summary");
  try {
    return batch.feed("", "last");
  } catch (error) {
    if (error instanceof AssayError && error.code === "no_records") {
      return soFar;
    }
    throw error;
  }
}

/** The summary and the first few failures. */
export async function reportOn(
  compiled: Compiled,
  source: FileSource,
  options: object,
  onProgress?: (report: BatchReport, bytes: number) => void,
): Promise<BatchReport> {
  const batch = new Batch(compiled, { ...options, results: "failures" });
  const failures: Result[] = [];
  let bytes = 0;
  const note = ({ results, summary }: Answer): BatchReport => {
    failures.push(...results.slice(0, MOST_FAILURES_KEPT - failures.length));
    const report = { summary: summary as Summary, failures: [...failures] };
    onProgress?.(report, bytes);
    return report;
  };
  try {
    for await (const chunk of chunksOf(source)) {
      for (const piece of piecesOf(chunk)) {
        bytes += piece.length;
        note(batch.feed(piece, "more with summary"));
      }
    }
    return note(finishLines(batch));
  } finally {
    batch.close();
  }
}

/** The summary, and an excerpt of each result that did not pass, as far as memory allows. */
export async function reportWithRows(
  compiled: Compiled,
  source: FileSource,
  options: object,
): Promise<FileReport> {
  const { name } = source as { name?: string };
  const batch = new Batch<Summary, Excerpt>(compiled, { name, ...options, results: "excerpts" });
  const rows: FileReport["rows"] = [];
  let offered = 0;
  let characters = 0;
  const keep = (excerpts: Excerpt[]): void => {
    offered += excerpts.length;
    for (const result of excerpts) {
      if (rows.length < MOST_ROWS && characters < MOST_ROW_CHARACTERS) {
        rows.push([{ run: 0, result }]);
        characters += JSON.stringify(result).length;
      }
    }
  };
  try {
    for await (const chunk of chunksOf(source)) {
      for (const piece of piecesOf(chunk)) {
        keep(batch.feed(piece, "more").results);
      }
    }
    const { results, summary, ...advice } = batch.feed("", "last");
    keep(results);
    return { summary: summary as Summary, rows, rows_omitted: offered - rows.length, ...advice };
  } finally {
    batch.close();
  }
}

function withName(file: FileSource | NamedFile, index: number): NamedFile {
  const { name, source = file as FileSource } = file as Partial<NamedFile>;
  return { name: typeof name === "string" ? name : `run ${index + 1}`, source };
}

/** Each file is a run, unless there is only one: its records are then the runs. */
export async function compareRuns(
  compiled: Compiled,
  files: (FileSource | NamedFile)[],
  options: object,
): Promise<CompareSummary> {
  if (!Array.isArray(files) || files.length === 0) {
    throw new TypeError("compareFiles takes a list of one or more files");
  }
  const batch = new Batch<CompareSummary>(compiled, options, { compares: true });
  try {
    for (const { name, source } of files.map(withName)) {
      batch.beginFile(name, files.length > 1);
      for await (const chunk of chunksOf(source)) {
        for (const piece of piecesOf(chunk)) {
          batch.feed(piece, "more");
        }
      }
    }
    return batch.feed("", "last").summary as CompareSummary;
  } finally {
    batch.close();
  }
}
