import { FileResults, reportOn } from "./batch.js";
import { Compiled } from "./compiled.js";
import { core } from "./core.js";
import { runSigning, snapshot, type PrivateKey, type PublicKey } from "./keys.js";
import { withDefaults } from "./options.js";
import { RawContract } from "./raw.js";
import { schemaToText, serializeSchemas, toText } from "./serialize.js";
import { Stream } from "./stream.js";
import type {
  BatchReport,
  CaseOptions,
  CaseSet,
  CheckOptions,
  CompareOptions,
  Comparison,
  CompileOptions,
  FileOptions,
  FileSource,
  Input,
  Piece,
  Result,
  StreamOptions,
  ValidateOptions,
  Warning,
} from "./types.js";
import { verifyUnder, type VerifyOptions } from "./verify.js";
import { Watch, type WatchSource } from "./watch.js";

const FULL_RESULT = { value: true, feedback: true };

/** A compiled schema with its options. It needs no freeing. */
export class Contract {
  readonly #compiled: Compiled;
  /** The same answers as JSON text. */
  readonly raw: RawContract;

  /** Takes JSON text, a value, a zod schema or tool definitions. Throws an AssayError. */
  constructor(schema: unknown, given?: CompileOptions) {
    const options = serializeSchemas(withDefaults(given));
    this.#compiled = new Compiled(schemaToText(schema), options);
    this.raw = new RawContract(this.#compiled);
  }

  /** What is legal in the schema, but probably not what its author meant. */
  get warnings(): Warning[] {
    return JSON.parse(this.#compiled.warnings);
  }

  /** The whole gate. Act on `value` only if `verdict` is "pass". */
  check(input: Input, options?: CheckOptions): Result {
    return JSON.parse(this.raw.check(input, withDefaults(options, FULL_RESULT)));
  }

  /** The same for a provider's response, with a result for each choice or tool call. */
  checkResponse(response: Input, options?: CheckOptions): Result[] {
    const worst = this.check(response, withDefaults(options, { envelope: "any" }));
    return worst.results ?? [worst];
  }

  /** Checks one reply while it arrives, and stops as soon as it can no longer pass. */
  stream(options?: StreamOptions): Stream {
    return new Stream(this.#compiled, options);
  }

  /** Passes on the events of a stream, such as an SDK's, and closes it once the reply is lost. */
  watch<Event extends Piece>(source: WatchSource<Event>, options?: StreamOptions): Watch<Event> {
    return new Watch(this.stream(options), source);
  }

  /** JSON Schema alone, as specified. */
  validate(input: Input, options?: ValidateOptions): Result {
    return JSON.parse(this.raw.validate(input, options));
  }

  /** The fastest way to the schema's verdict. Text that is not JSON is not valid. */
  isValid(input: Input): boolean {
    const text = typeof input === "string" ? input : toText(input);
    return core().isValid(this.#compiled.session, text);
  }

  /** Checks several answers to one prompt, and finds where the valid ones differ. */
  compare(runs: Input[], options?: CompareOptions): Comparison {
    return JSON.parse(this.raw.compare(runs, options));
  }

  /** Checked boundary and negative test cases. */
  cases(options?: CaseOptions): CaseSet {
    return JSON.parse(this.raw.cases(options));
  }

  /** Cuts a file into records as the command does, and yields their results in flat memory. */
  checkFile(source: FileSource, options?: FileOptions): FileResults {
    return new FileResults(this.#compiled, source, withDefaults(options));
  }

  /** Only the summary and the first few failures, by default of JSON Lines. */
  async checkLines(
    source: FileSource,
    onProgress?: (report: BatchReport, bytes: number) => void,
    given?: FileOptions,
  ): Promise<BatchReport> {
    const options = withDefaults(given, { input_format: "jsonl" });
    return reportOn(this.#compiled, source, options, onProgress);
  }

  /** As `check`, with a signed `receipt` in the result. */
  async sign(input: Input, key: PrivateKey, given?: CheckOptions): Promise<Result> {
    const text = snapshot(toText(input));
    const options = withDefaults(given, FULL_RESULT);
    return JSON.parse(await runSigning(key, (signing) => this.raw.check(text, options, signing)));
  }

  /** As the function `verify`; the receipt must also be for this schema and policy. */
  verify(receipt: Input, input: Input, key: PublicKey, options?: VerifyOptions): Promise<void> {
    return verifyUnder(this.#compiled, { receipt, input, key, options });
  }
}
