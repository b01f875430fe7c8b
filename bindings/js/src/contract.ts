import { asResponse, throughToolSet } from "./ai_sdk.js";
import { compareRuns, FileResults, reportOn, reportWithRows } from "./batch.js";
import { Compiled } from "./compiled.js";
import { core } from "./core.js";
import { AssayError, lacksPermission, VerdictError } from "./errors.js";
import { runSigning, snapshot, type PrivateKey, type PublicKey } from "./keys.js";
import { standardFor } from "./offer.js";
import { withDefaults } from "./options.js";
import { findValidators, OwnChecks, runNow, runSoon, type Work } from "./own_checks.js";
import { RawContract } from "./raw.js";
import { isText, schemaToText, serializeSchemas, toText } from "./serialize.js";
import type { Standard, TypedSchema } from "./standard.js";
import { Stream } from "./stream.js";
import type {
  AskOptions,
  BatchReport,
  CaseOptions,
  CaseSet,
  CheckOptions,
  CompareFilesOptions,
  CompareOptions,
  CompareSummary,
  Comparison,
  ContractOptions,
  FileOptions,
  FileReport,
  FileSource,
  Input,
  NamedFile,
  ParseOptions,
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
export class Contract<Output = unknown> {
  readonly #compiled: Compiled;
  readonly #own: OwnChecks<Output>;
  readonly #hasChecks: boolean;
  /** A contract is a Standard Schema, which takes a value only if it passes. */
  readonly "~standard": Standard<Output>;
  /** The same answers as JSON text. */
  readonly raw: RawContract;

  /** Takes JSON text, a value, a Standard Schema or tool definitions. Throws an AssayError. */
  constructor(schema: TypedSchema<Output>, options?: ContractOptions<NoInfer<Output>>);
  constructor(schema: unknown, options?: ContractOptions<Output>);
  constructor(given: unknown, { checks = [], ...options }: ContractOptions<Output> = {}) {
    if (!Array.isArray(checks) || checks.some((check) => typeof check !== "function")) {
      throw new TypeError("checks is a list of functions");
    }
    const schema = isText(given) ? given : throughToolSet(given);
    const text = schemaToText(schema);
    this.#compiled = new Compiled(text, serializeSchemas(withDefaults(options)));
    this.raw = new RawContract(this.#compiled);
    this.#own = new OwnChecks(findValidators(options.pointer ? undefined : schema), [...checks]);
    this.#hasChecks = checks.length > 0;
    this["~standard"] = standardFor({
      schema,
      text,
      isWhole: !options.pointer && !options.resources,
      parse: (json) => this.#parse(json, { envelope: "none" }),
    });
  }

  /** What is legal in the schema, but probably not what its author meant. */
  get warnings(): Warning[] {
    return JSON.parse(this.#compiled.facts).warnings;
  }

  /** The names of the tools that it defines, in their order. A plain schema has none. */
  get tools(): string[] {
    return JSON.parse(this.#compiled.facts).tools;
  }

  /** The whole gate. Act on `value` only if `verdict` is "pass". */
  check(input: Input, options?: CheckOptions): Result {
    const text = toText(input);
    return JSON.parse(this.raw.check(text, runNow(this.#withFindings(text, options))));
  }

  /** The options of a check, with what the user's checks find. */
  *#withFindings(input: Input, given?: CheckOptions): Work<CheckOptions> {
    const options: CheckOptions = withDefaults(given, FULL_RESULT);
    if (!this.#hasChecks) {
      return options;
    }
    const first = JSON.parse(this.raw.check(input, { ...options, value: true }));
    const { findings } = yield* this.#own.run(first);
    return { ...options, findings: [...(options.findings ?? []), ...findings] };
  }

  /** The value of a reply or a response, as the schema's type. Throws a VerdictError. */
  parse(reply: Input, options?: ParseOptions): Output {
    return runNow(this.#parse(reply, options));
  }

  /** The same, where a refinement or a check is asynchronous. */
  async parseAsync(reply: Input, options?: ParseOptions): Promise<Output> {
    return runSoon(this.#parse(reply, options));
  }

  /** The value of each tool call or choice. Throws a VerdictError unless all are accepted. */
  parseAll(reply: Input, options?: ParseOptions): Output[] {
    return runNow(this.#parseAll(reply, options));
  }

  *#parse(reply: Input, options?: ParseOptions): Work<Output> {
    const values = yield* this.#parseAll(reply, options);
    if (values.length !== 1) {
      const message = `the reply holds ${values.length} calls or choices; use parseAll`;
      throw new AssayError({ code: "invalid_input", message, details: {} });
    }
    return values[0];
  }

  *#parseAll(reply: Input, { accept_review, ...given }: ParseOptions = {}): Work<Output[]> {
    const text = snapshot(toText(asResponse(reply)));
    const reading = withDefaults(given, isText(reply) ? {} : { envelope: "auto" });
    const options = { ...reading, ...FULL_RESULT };
    let result: Result = JSON.parse(this.raw.check(text, options));
    const { findings, values } = yield* this.#own.run(result);
    if (findings.length > 0) {
      result = JSON.parse(this.raw.check(text, { ...options, findings }));
    }
    const isAccepted =
      result.verdict === "pass" || (result.verdict === "review" && accept_review === true);
    if (!isAccepted || (result.results ?? [result]).some(lacksPermission)) {
      throw new VerdictError(result);
    }
    return values;
  }

  /** Calls the model through `call` until a reply parses. The first call has no feedback. */
  async ask(
    call: (feedback: string | undefined) => Input,
    { tries = 3, ...options }: AskOptions = {},
  ): Promise<Output> {
    if (!Number.isInteger(tries) || tries < 1) {
      throw new RangeError("tries is a whole number, and at least 1");
    }
    let feedback: string | undefined;
    for (let tried = 1; ; tried++) {
      const reply = await call(feedback);
      try {
        return await this.parseAsync(reply, options);
      } catch (error) {
        if (!(error instanceof VerdictError) || !error.canRetry || tried === tries) {
          throw error;
        }
        feedback = error.result.feedback ?? undefined;
      }
    }
  }

  /** To leave the checks out would pass what they are there to stop. */
  #refuseChecks(method: string): void {
    if (this.#hasChecks) {
      throw new TypeError(`${method} can't run own checks; use a contract without them`);
    }
  }

  /** The same for a provider's response, with a result for each choice or tool call. */
  checkResponse(response: Input, options?: CheckOptions): Result[] {
    const worst = this.check(asResponse(response), withDefaults(options, { envelope: "any" }));
    return worst.results ?? [worst];
  }

  /** Checks one reply while it arrives, and stops as soon as it can no longer pass. */
  stream(options?: StreamOptions): Stream {
    this.#refuseChecks("a stream");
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
    this.#refuseChecks("compare");
    return JSON.parse(this.raw.compare(runs, options));
  }

  /** Checked boundary and negative test cases. */
  cases(options?: CaseOptions): CaseSet {
    return JSON.parse(this.raw.cases(options));
  }

  /** Cuts a file into records as the command does, and yields their results in flat memory. */
  checkFile(source: FileSource, options?: FileOptions): FileResults {
    this.#refuseChecks("checkFile");
    return new FileResults(this.#compiled, source, withDefaults(options));
  }

  /** The summary that `assay compare` writes for these files, of which each is a run. */
  async compareFiles(
    files: (FileSource | NamedFile)[],
    options?: CompareFilesOptions,
  ): Promise<CompareSummary> {
    this.#refuseChecks("compareFiles");
    return compareRuns(this.#compiled, files, withDefaults(options));
  }

  /** What the command's `--html` report is drawn from. */
  async reportFile(
    source: FileSource,
    options?: Omit<FileOptions, "results">,
  ): Promise<FileReport> {
    this.#refuseChecks("reportFile");
    return reportWithRows(this.#compiled, source, withDefaults(options));
  }

  /** Only the summary and the first few failures, by default of JSON Lines. */
  async checkLines(
    source: FileSource,
    onProgress?: (report: BatchReport, bytes: number) => void,
    given?: FileOptions,
  ): Promise<BatchReport> {
    this.#refuseChecks("checkLines");
    const options = withDefaults(given, { input_format: "jsonl" });
    return reportOn(this.#compiled, source, options, onProgress);
  }

  /** As `check`, with a signed `receipt` in the result. */
  async sign(input: Input, key: PrivateKey, given?: CheckOptions): Promise<Result> {
    const text = snapshot(toText(input));
    const options = await runSoon(this.#withFindings(text, given));
    return JSON.parse(await runSigning(key, (signing) => this.raw.check(text, options, signing)));
  }

  /** As the function `verify`; the receipt must also be for this schema and policy. */
  verify(receipt: Input, input: Input, key: PublicKey, options?: VerifyOptions): Promise<void> {
    return verifyUnder(this.#compiled, { receipt, input, key, options });
  }
}
