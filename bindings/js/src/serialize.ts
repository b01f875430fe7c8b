// Turns values into JSON text. JSON.stringify would turn NaN into null and a Map into {}, and the
// verdict would then be of another value.
import { isSdkSchema, throughSdkResult } from "./ai_sdk.js";
import { inputSchemaOf, standardOf } from "./standard.js";

const LONE_SURROGATES = /\p{Surrogate}/gu;

interface Walk {
  path: string[];
  open: Set<object>;
  /** Gives what stands for a value. */
  prepare(value: unknown): unknown;
}

function refuse(what: string, { path }: Walk): never {
  throw new TypeError(`${what} at "${path.map((step) => `/${step}`).join("")}" is not JSON`);
}

function writeContainer(value: object, walk: Walk): string {
  const within = (step: string, part: unknown): string => {
    walk.path.push(step);
    const text = write(part, walk);
    walk.path.pop();
    return text;
  };
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, index) => within(String(index), item)).join(",")}]`;
  }
  const kind = Object.prototype.toString.call(value);
  if (kind !== "[object Object]") {
    refuse(kind, walk);
  }
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([name, member]) => `${JSON.stringify(name)}:${within(name, member)}`);
  return `{${members.join(",")}}`;
}

function throughToJSON(given: unknown): unknown {
  const convertible = given as { toJSON?: () => unknown } | null | undefined;
  const isInvalidDate = given instanceof Date && Number.isNaN(given.getTime());
  return typeof convertible?.toJSON === "function" && !isInvalidDate ? convertible.toJSON() : given;
}

function write(given: unknown, walk: Walk): string {
  const value = walk.prepare(given);
  if (typeof value === "bigint") {
    return value.toString();
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    refuse(String(value), walk);
  }
  if (typeof value !== "object" || value === null) {
    return JSON.stringify(value) ?? refuse(typeof value, walk);
  }
  if (walk.open.has(value)) {
    refuse("a cycle", walk);
  }
  walk.open.add(value);
  const text = writeContainer(value, walk);
  walk.open.delete(value);
  return text;
}

/** Members that are undefined are left out, and a BigInt stays exact. */
export function serialize(value: unknown): string {
  return write(value, { path: [], open: new Set(), prepare: throughToJSON });
}

export function followsEscape(text: string, offset: number): boolean {
  let start = offset;
  while (text[start - 1] === "\\") {
    start--;
  }
  return (offset - start) % 2 === 1;
}

/**
 * Encoding would replace half a surrogate pair. As an escape it reaches the core as it is. After a
 * backslash it is a syntax error, which a second backslash would mend.
 */
export function escapeLoneSurrogates(text: string): string {
  return text.replace(LONE_SURROGATES, (half, offset: number) =>
    followsEscape(text, offset) ? "\uFFFD" : `\\u${half.charCodeAt(0).toString(16)}`,
  );
}

export type Text = string | Uint8Array;

export function isText(input: unknown): input is Text | ArrayBuffer {
  return typeof input === "string" || input instanceof Uint8Array || input instanceof ArrayBuffer;
}

export function toText(input: unknown): Text {
  if (!isText(input)) {
    return serialize(throughSdkResult(input));
  }
  return input instanceof ArrayBuffer ? new Uint8Array(input) : input;
}

/** A library's schema, such as zod's, gives its JSON Schema as Standard Schema describes. */
function throughStandard(given: unknown): unknown {
  if (isSdkSchema(given)) {
    return given.jsonSchema;
  }
  const standard = standardOf(given);
  return standard ? inputSchemaOf(standard) : throughToJSON(given);
}

/** For a value that may hold a library's schemas at any depth, such as a list of tools. */
export function serializeSchemas(value: unknown): string {
  return write(value, { path: [], open: new Set(), prepare: throughStandard });
}

export function schemaToText(schema: unknown): Text {
  const text = isText(schema) ? toText(schema) : serializeSchemas(schema);
  // The text is kept, and the caller may reuse its bytes.
  return typeof text === "string" ? text : Uint8Array.from(text);
}
