// Questions about schemas themselves. Each answer is what the command prints with --json.
import { throughToolSet } from "./ai_sdk.js";
import { Compiled } from "./compiled.js";
import { core } from "./core.js";
import { withDefaults } from "./options.js";
import { isText, schemaToText, serialize, serializeSchemas } from "./serialize.js";
import type { CompileOptions } from "./types.js";

export type Target = "openai" | "anthropic" | "gemini" | "gemini-openapi" | "bedrock";

export type SchemaOptions = Pick<CompileOptions, "pointer" | "resources" | "dialect" | "formats">;

export interface DiffOptions extends SchemaOptions {
  /** Assume that producers write only the members that their schema declares. */
  declared_only?: boolean;
}

export interface LintFinding {
  severity: "error" | "warning";
  code: string;
  /** Of the referenced document in which it lies. */
  uri?: string;
  keyword_location: string;
  line: number;
  column: number;
  message: string;
  mend: string | null;
}

export interface Lint {
  ok: boolean;
  target: Target | null;
  errors: number;
  warnings: number;
  omitted: number;
  findings: LintFinding[];
}

export interface ConversionNote {
  code: string;
  message: string;
  pointer: string;
  uri: string | null;
  line: number;
  column: number;
}

export type Conversion =
  | {
      target: Target;
      converted: true;
      schema: unknown;
      given_up: ConversionNote[];
      omitted?: number;
    }
  | { target: Target; converted: false; refusal: ConversionNote };

export interface DiffPlace {
  instance_location: string;
  keyword_location: string;
  message: string;
  tool?: string;
  /** Where it concerns a tool's result and not its arguments. */
  part?: "result";
}

export interface Witness extends DiffPlace {
  value: unknown;
  undeclared: boolean;
}

export interface DiffDirection {
  verdict: "compatible" | "breaking" | "unknown";
  witnesses: Witness[];
  /** Only there if the search stopped at this many witnesses for a pair of schemas. */
  stopped_at?: number;
  unknown: DiffPlace[];
}

export interface Diff {
  backward: DiffDirection;
  forward: DiffDirection;
}

function compiled(given: unknown, options?: SchemaOptions): Compiled {
  const text = schemaToText(isText(given) ? given : throughToolSet(given));
  return new Compiled(text, serializeSchemas(withDefaults(options)));
}

/** Finds the faults of a schema, and what the strict mode of `target` would reject or ignore. */
export function lint(schema: unknown, target?: Target, options?: SchemaOptions): Lint {
  const request = { operation: "lint", options: serialize({ target }) } as const;
  return JSON.parse(core().operate(compiled(schema, options).session, request));
}

/** Gives a schema that the strict mode of `target` takes, or the reason why there is none. */
export function convert(schema: unknown, target: Target, options?: SchemaOptions): Conversion {
  const request = { operation: "convert", options: serialize({ target }) } as const;
  return JSON.parse(core().operate(compiled(schema, options).session, request));
}

/** Tells whether every value of `older` is one of `newer` (backward), and the reverse (forward). */
export function diff(
  older: unknown,
  newer: unknown,
  { declared_only, ...options }: DiffOptions = {},
): Diff {
  // Compiling the second may put out the first, so neither session is taken before both are made.
  const [before, after] = [compiled(older, options), compiled(newer, options)];
  return JSON.parse(core().diff(before.session, after.session, serialize({ declared_only })));
}
