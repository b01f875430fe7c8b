// What a contract offers as a Standard Schema.
import { isObject } from "./ai_sdk.js";
import { VerdictError } from "./errors.js";
import { runSoon, type Work } from "./own_checks.js";
import { serialize, type Text } from "./serialize.js";
import { inputSchemaOf, pathOf, standardOf, type Standard, type Validation } from "./standard.js";

/** These mark a definition or a request, which holds a schema but is none. */
const WRAPPERS = /^(tools|function|parameters|schema|(input|json)_?schema|response_?format)$/i;

export interface Offer<Output> {
  schema: unknown;
  text: Text;
  /** False where options choose a part of the schema, or bring other documents. */
  isWhole: boolean;
  parse(json: string): Work<Output>;
}

function* validate<Output>(offer: Offer<Output>, value: unknown): Work<Validation<Output>> {
  let json: string;
  try {
    json = serialize(value);
  } catch (error) {
    return { issues: [{ message: (error as Error).message }] };
  }
  try {
    return { value: yield* offer.parse(json) };
  } catch (error) {
    if (!(error instanceof VerdictError)) {
      throw error;
    }
    const issues = error.result.findings
      .filter(({ severity }) => severity !== "low")
      .map(({ message, instance_location: at }) => ({ message, path: pathOf(at, value) }));
    return { issues: issues.length > 0 ? issues : [{ message: error.message }] };
  }
}

/** It is made anew each time, since callers change it. */
function jsonSchemaOf(offer: Offer<unknown>, target: string): Record<string, unknown> {
  const { schema, text, isWhole } = offer;
  const standard = standardOf(schema);
  const made = standard
    ? inputSchemaOf(standard, target)
    : JSON.parse(typeof text === "string" ? text : new TextDecoder().decode(text));
  const isWrapped = Array.isArray(made) || Object.keys(made).some((name) => WRAPPERS.test(name));
  if (!isWhole || isWrapped) {
    throw new TypeError("only a contract of one whole schema can give its JSON Schema");
  }
  if (isObject(made)) {
    return made;
  }
  return made ? {} : { not: {} };
}

export function standardFor<Output>(offer: Offer<Output>): Standard<Output> {
  return {
    version: 1,
    vendor: "assay",
    validate: (value) => runSoon(validate(offer, value)),
    jsonSchema: {
      input: ({ target }) => jsonSchemaOf(offer, target),
      output: (how) =>
        standardOf(offer.schema)?.jsonSchema?.output(how) ?? jsonSchemaOf(offer, how.target),
    },
  };
}
