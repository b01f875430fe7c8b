// The shapes of what goes in and comes out. Members are spelt as in the command line's records.

/** A string or bytes are JSON text, or a model's reply. Anything else is a value. */
export type Input = unknown;

export type Verdict = "pass" | "review" | "fail";
export type Severity = "low" | "medium" | "high";
export type ToolName = "json-schema-output-validate" | "contract-cases";

// tools/generate_lists.py writes these three from the core's lists.
// prettier-ignore
export type Envelope =
  | "auto"
  | "none"
  | "any"
  | "openai"
  | "anthropic"
  | "gemini"
  | "bedrock"
  | "ollama"
  | "mcp"
  | "cohere";
// prettier-ignore
export type Dialect =
  | "draft4"
  | "draft6"
  | "draft7"
  | "2019-09"
  | "2020-12"
  | "openapi3.0";
// prettier-ignore
export type FormatMode =
  | "off"
  | "hint"
  | "assert";

export interface CompileOptions {
  /** For a schema with no `$schema`. */
  dialect?: Dialect;
  /** By default a hint for `check`, and off for `validate`. */
  formats?: FormatMode;
  /** What the schema was converted for. The nulls that this introduced read as absent. */
  target?: "openai" | "anthropic" | "gemini" | "gemini-openapi" | "bedrock";
  /** Any emptiness signal denies CONTENT_PRESENT. */
  strict?: boolean;
  /** Severities, placeholders, allowed hosts and permissions. */
  policy?: object;
  /** JSON Pointers to the parts that must stand in the context; `*` is any token, and "" all. */
  grounded?: string[];
  /** Where the schema is within its document, such as `/$defs/review`. */
  pointer?: string;
  /** The documents that the schema references, by URI. Nothing is ever fetched. */
  resources?: Record<string, unknown>;
}

/** What a check of your own reports. It becomes a finding. */
export interface Problem {
  message: string;
  /** A JSON Pointer into the value. */
  at?: string;
  /** "high", the default, fails, and "medium" asks for review. */
  severity?: Severity;
  code?: string;
}

/** A string is the message of a high finding about the whole value. */
export type Problems = Problem | string | Iterable<Problem | string> | null | undefined | void;

/** Takes a value that fits the schema, with its defaults and transforms applied. */
export type Check<Output> = {
  // As a method's type, it leaves every contract assignable to a plain `Contract`.
  check(value: Output, result: Result): Problems | PromiseLike<Problems>;
}["check"];

export interface ContractOptions<Output = unknown> extends CompileOptions {
  checks?: readonly Check<Output>[];
}

export interface ParseOptions extends Omit<CheckOptions, "value" | "feedback" | "findings"> {
  /** Whether a review gives a value too. A call that needs approval never does. */
  accept_review?: boolean;
}

export interface AskOptions extends ParseOptions {
  /** How often the model is called at most; 3 by default. */
  tries?: number;
}

export interface ReadingOptions {
  /** The tool that the input is for. */
  tool?: string;
  /** Whose response the input is. */
  envelope?: Envelope;
  /** JSON Pointers to the output and to its id; `*` stands for every element, -1 for the last. */
  at?: string;
  id?: string;
  /** Leaves out the elements that have nothing at `at`. If none is left, the input fails. */
  skip_missing?: boolean;
}

export interface ContextOptions {
  /** The text, or JSON such as a list of messages, that the output was taken from. */
  context?: string | object;
  /** Or else a JSON Pointer to it within the record. */
  context_at?: string;
}

export interface OwnSchemaOptions {
  /** A JSON Pointer to the record's own schema or tools. The contract must then be `true`. */
  schema_at?: string;
}

export interface ValidateOptions extends ReadingOptions, OwnSchemaOptions {
  /** Whether the result has the JSON that was checked. */
  value?: boolean;
  /** Whether it has a text for the model's retry. */
  feedback?: boolean;
}

export interface CheckOptions extends ValidateOptions, ContextOptions {
  /** Whether the result says where each grounded value was found. */
  spans?: boolean;
  /** The reply must be JSON and nothing else. */
  bare?: boolean;
  /** What you have found yourself, to join the verdict and the feedback. */
  findings?: GivenFinding[];
}

export interface GivenFinding {
  code: string;
  message: string;
  severity?: Severity;
  instance_location?: string;
  /** That of the result, where there are several. */
  index?: number;
}

export interface CompareOptions
  extends ReadingOptions, OwnSchemaOptions, ContextOptions, Pick<CheckOptions, "bare"> {
  /** JSON Pointers to leave out, such as `/created`. */
  ignore?: string[];
}

/** A file's content in UTF-8: whole, or in chunks that may be cut anywhere. */
export type FileSource =
  string | Uint8Array | Blob | AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

export interface FileOptions extends Omit<CheckOptions, "findings"> {
  /** The source of the results. Its extension is a hint at the format. A File brings its own. */
  name?: string;
  /** "rows" is for a table that you have parsed; see docs/reference/inputs.md. */
  input_format?: "auto" | "json" | "jsonl" | "text" | "rows";
  /** Which results to yield; failures are all but the passes. */
  results?: "all" | "failures" | "none";
  /** The least verdict that the summary does not count as accepted. */
  fail_on?: "fail" | "review";
  /** A JSON Pointer into each record. The summary's `runs` has a row for each value there. */
  group_by?: string;
  /** A JSON Pointer to the right value in each record. The summary then counts the matches. */
  expected?: string;
}

export interface CompareFilesOptions extends Omit<FileOptions, "name" | "results"> {
  /** JSON Pointers to leave out, in which * stands for any token. */
  ignore?: string[];
}

/** The name is that of the run, and its extension is a hint at the format. */
export interface NamedFile {
  name: string;
  source: FileSource;
}

/** Text or bytes, which may be cut anywhere, or one event of a provider. */
export type Piece = string | Uint8Array | ArrayBuffer | object;

/** What a stream takes beyond the options of `check`. */
export interface LiveOptions {
  /** A JSON Pointer, such as `/rows/*`, to what `elements()` gives. */
  elements?: string;
  /** The model may reason with no opening tag, so that its text may prove to be a draft. */
  untagged_reasoning?: boolean;
  /** Text that goes round in a loop does not stop the stream. */
  allow_runaway?: boolean;
  /** How long a loop may go on. */
  runaway_bytes?: number;
}

export type StreamOptions = LiveOptions &
  Omit<CheckOptions, "at" | "id" | "skip_missing" | "context_at" | "schema_at">;

/** A part of a reply that may still fail. Show it, but act only on a result. */
export interface Provisional {
  pointer: string;
  value: unknown;
  provisional: true;
}

export interface CaseOptions {
  /** A valid value to start from. */
  example?: unknown;
  max?: number;
  tool?: string;
}

export interface Finding {
  layer:
    "reply" | "form" | "content" | "injection" | "permission" | "grounding" | "rules" | "custom";
  code: string;
  severity: Severity;
  instance_location: string;
  keyword_location?: string;
  line: number;
  /** In code points, from 1. */
  column: number;
  message: string;
  params: Record<string, unknown>;
}

/** Where in the context a grounded value was found. */
export interface Span {
  instance_location: string;
  /** How exactly, such as "exact", "normalised" or "number". */
  match: string;
  /** A JSON Pointer into a context that is JSON. */
  context_location: string | null;
  /** In bytes of UTF-8. */
  start: number;
  end: number;
  text: string;
}

export interface Receipt {
  payloadType: string;
  payload: string;
  signatures: { keyid: string; sig: string }[];
}

export interface Result {
  source: string | null;
  line: number;
  id: unknown;
  index: number;
  tool: string | null;
  call_id: string | null;
  verdict: Verdict;
  reply:
    | "ok"
    | "truncated"
    | "refused"
    | "provider_error"
    | "no_json"
    | "ambiguous"
    | "syntax"
    | "limit_exceeded";
  valid: boolean | null;
  /** These two are absent for `validate`. */
  content?: "CONTENT_PRESENT" | "THIN_CONTENT" | "VALID_BUT_EMPTY" | null;
  sha256?: string | null;
  findings: Finding[];
  findings_omitted?: number;
  spans?: Span[];
  value?: unknown;
  feedback?: string | null;
  receipt?: Receipt | null;
  /** Where the input held several outputs: all of them. This result is then the worst. */
  results?: Result[];
}

export interface Comparison {
  schema_sha256: string | null;
  consistency: "stable" | "drift" | "not_comparable";
  /** `input` is the index of the run as it was given, which may hold several outputs. */
  runs: (Result & { input: number })[];
  groups: { sha256: string; runs: number[]; tool?: string }[];
  changes: { instance_location: string; values: { group: number; value?: unknown }[] }[];
  changes_omitted?: number;
  /** The runs that lack this item. */
  missing: string[];
  /** Where the runs hold several calls or elements: each one's. This one is then the worst. */
  items?: Comparison[];
}

interface Place {
  keyword: string | null;
  keyword_location: string;
  instance_location: string;
}

export interface Case extends Place {
  id: string;
  valid: boolean;
  description: string;
  value: unknown;
}

export interface CaseSet {
  cases: Case[];
  coverage: {
    valid_cases: number;
    invalid_cases: number;
    cases_omitted: number;
    assertions: number;
    assertions_covered: number;
    complete: boolean;
    gaps: (Place & { member?: string; reason: string; message: string })[];
  };
}

export interface Summary {
  /** Only with the option `expected`. */
  expected?: Accuracy;
  /** Only with the option `group_by`. */
  runs?: RunRow[];
  /** Whether the input was read to its end. */
  complete: boolean;
  checked: number;
  accepted: number;
  pass_rate: number | null;
  verdicts: Record<Verdict, number>;
  findings: (Pick<Finding, "layer" | "code" | "severity" | "instance_location"> & {
    count: number;
    results: number;
    example: string;
  })[];
  signals: (Pick<Finding, "code" | "severity" | "instance_location" | "message"> & {
    results: number;
  })[];
}

export interface BatchReport {
  summary: Summary;
  /** The first few results that did not pass. */
  failures: Result[];
}

/** What a chart counts a finding by. The field is its location, with * for each index. */
export interface FaultKind extends Pick<Finding, "code" | "severity"> {
  field: string;
  /** The name of a required member. */
  missing?: string;
}

/** What a report shows of a result. Any text may be cut short, and then ends in an ellipsis. */
export interface Excerpt extends Pick<Result, "source" | "line" | "tool" | "verdict"> {
  id?: string;
  group?: string;
  needs_approval?: boolean;
  /** The gravest come first. */
  findings: (FaultKind & Pick<Finding, "instance_location" | "message"> & { json?: string })[];
  findings_omitted: number;
  /** The other kinds among those omitted. */
  further_faults?: FaultKind[];
  json?: string;
  before_fault?: string;
  from_fault?: string;
}

export interface FileReport {
  summary: Summary;
  /** A row for each result that did not pass. */
  rows: { run: number; result: Excerpt }[][];
  rows_omitted: number;
  /** If the first records fail alike, the `at` with which most of them would get through. */
  suggested_at?: string;
}

export interface Warning {
  message: string;
  pointer: string;
  line: number;
  column: number;
}

export interface Refusal {
  code: string;
  message: string;
  details: Record<string, unknown>;
}

export type ToolResponse = { result: Record<string, unknown> } | { error: Refusal };

/** How many results were equal to the right value that their record brought. */
export interface ExactMatches {
  compared: number;
  exact: number;
  accuracy: number | null;
  no_value: number;
  lacking: number;
  unreadable: number;
}

export interface Accuracy extends ExactMatches {
  fields: { instance_location: string; compared: number; right: number; accuracy: number }[];
  fields_omitted: number;
  uncounted: number;
  /** The two values are JSON text that may be cut short, or null where there is none. */
  confusions: {
    instance_location: string;
    expected: string | null;
    actual: string | null;
    count: number;
  }[];
  max_undercount: number;
}

/** A share of a run's results, with its 95% interval. */
export type Share = Record<"count" | "share" | "low" | "high", number>;

type Pairs = "paired" | "fixed" | "broken" | "missing" | "added" | "p_better" | "p_worse";

/** One run, or one value at `group_by`. */
export interface RunRow extends Record<Verdict | "accepted", Share> {
  name: string;
  results: number;
  findings: (Pick<Finding, "code" | "severity" | "instance_location"> & { results: number })[];
  findings_complete: boolean;
  max_undercount: number;
  expected?: ExactMatches & { rank: number | null };
  against_first?: Partial<Record<Pairs, number>> & {
    standing: "undecided" | "better" | "worse";
    conclusion: string;
    faults: (Pick<Finding, "layer" | "code" | "severity" | "instance_location"> &
      Record<"before" | "after" | "change", number>)[];
  };
}

/** As the `--summary` of `assay compare`. */
export interface CompareSummary extends Record<Verdict, number> {
  schema_sha256: string | null;
  records: number;
  items: number;
  not_comparable: number;
  stable: number;
  drift: number;
  missing: number;
  duplicate_ids: number;
  fields: { instance_location: string; items: number }[];
  fields_omitted: number;
  changes_uncounted: number;
  runs: RunRow[];
  /** Whether the last run is worse than the first, or lacks some of its items. */
  regression?: boolean;
}
