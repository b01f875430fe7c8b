// Standard Schema (standardschema.dev): what assay takes from a library, and offers to others.

type Step = PropertyKey | { readonly key: PropertyKey };

export interface Issue {
  readonly message: string;
  readonly path?: readonly Step[] | undefined;
}

export type Validation<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

export type Validator = (value: unknown) => Validation<unknown> | PromiseLike<Validation<unknown>>;

interface Conversion {
  readonly target: string;
  readonly libraryOptions?: Record<string, unknown> | undefined;
}

export interface Standard<Output> {
  readonly version: 1;
  readonly vendor: string;
  readonly validate: (value: unknown) => Validation<Output> | Promise<Validation<Output>>;
  readonly jsonSchema: Record<"input" | "output", (how: Conversion) => Record<string, unknown>>;
  readonly types?: { readonly input: unknown; readonly output: Output } | undefined;
}

/** A library's schema, as far as its type tells what it gives. */
export interface TypedSchema<Output> {
  readonly "~standard": { readonly types?: { readonly output: Output } | undefined };
}

/** What z.toJSONSchema returns has a hidden "~standard" too, but is to be taken as it stands. */
function isJsonSchemaAlready(schema: object): boolean {
  const isPlain = Object.getPrototypeOf(schema) === Object.prototype;
  return isPlain && !Object.keys(schema).includes("~standard");
}

export function standardOf(given: unknown): Partial<Standard<unknown>> | undefined {
  const standard = (given as { "~standard"?: Standard<unknown> } | null)?.["~standard"];
  return standard && !isJsonSchemaAlready(given as object) ? standard : undefined;
}

/** JSON has no date or big integer, but zod can make them of what JSON does have. */
function describeCoerced(part: {
  zodSchema: { def: { type: string; coerce?: boolean } };
}): unknown {
  const { type, coerce } = part.zodSchema.def;
  if (coerce && type === "date") {
    return { type: "string", anyOf: [{ format: "date-time" }, { format: "date" }] };
  }
  if (coerce && type === "bigint") {
    // A larger number would have lost digits before zod sees it.
    const range = { minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER };
    return { type: ["integer", "string"], pattern: "^-?[0-9]+$", ...range };
  }
  return "throw";
}

/** The JSON Schema of what the library's schema takes, which is what a model must write. */
export function inputSchemaOf(
  standard: Partial<Standard<unknown>>,
  target = "draft-2020-12",
): Record<string, unknown> {
  if (!standard.jsonSchema) {
    throw new TypeError("this schema can't give its JSON Schema; pass z.toJSONSchema(schema)");
  }
  const libraryOptions =
    standard.vendor === "zod" ? { unrepresentable: describeCoerced } : undefined;
  return standard.jsonSchema.input({ target, libraryOptions });
}

export function pointerOf(path: readonly Step[] = []): string {
  const names = Array.from(path, (step) => String(typeof step === "object" ? step.key : step));
  return names.map((name) => `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

/** A step is a number where the value has an array. */
export function pathOf(pointer: string, value: unknown): PropertyKey[] {
  let part = value;
  return pointer
    .split("/")
    .slice(1)
    .map((token) => {
      const name = token.replaceAll("~1", "/").replaceAll("~0", "~");
      const step = Array.isArray(part) ? Number(name) : name;
      part = (part as Record<PropertyKey, unknown> | undefined)?.[step];
      return step;
    });
}
