// Turns values into JSON text. JSON.stringify would turn NaN into null and a Map into {}, and the
// verdict would then be of another value.

const LONE_SURROGATES = /\p{Surrogate}/gu;

function refuse(what: string, path: string[]): never {
  throw new TypeError(`${what} at "${path.map((step) => `/${step}`).join("")}" is not JSON`);
}

function writeContainer(value: object, path: string[], open: Set<object>): string {
  const within = (step: string, part: unknown): string => {
    path.push(step);
    const text = write(part, path, open);
    path.pop();
    return text;
  };
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, index) => within(String(index), item)).join(",")}]`;
  }
  const kind = Object.prototype.toString.call(value);
  if (kind !== "[object Object]") {
    refuse(kind, path);
  }
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([name, member]) => `${JSON.stringify(name)}:${within(name, member)}`);
  return `{${members.join(",")}}`;
}

function write(given: unknown, path: string[], open: Set<object>): string {
  const convertible = given as { toJSON?: () => unknown } | null | undefined;
  const value = typeof convertible?.toJSON === "function" ? convertible.toJSON() : given;
  if (typeof value === "bigint") {
    return value.toString();
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    refuse(String(value), path);
  }
  if (typeof value !== "object" || value === null) {
    return JSON.stringify(value) ?? refuse(typeof value, path);
  }
  if (open.has(value)) {
    refuse("a cycle", path);
  }
  open.add(value);
  const text = writeContainer(value, path, open);
  open.delete(value);
  return text;
}

/** Members that are undefined are left out, and a BigInt stays exact. */
export function serialize(value: unknown): string {
  return write(value, [], new Set());
}

/** Encoding would replace half a surrogate pair. As an escape it reaches the core as it is. */
export function escapeLoneSurrogates(text: string): string {
  return text.replace(LONE_SURROGATES, (half) => `\\u${half.charCodeAt(0).toString(16)}`);
}

export type Text = string | Uint8Array;

export function isText(input: unknown): input is Text | ArrayBuffer {
  return typeof input === "string" || input instanceof Uint8Array || input instanceof ArrayBuffer;
}

export function toText(input: unknown): Text {
  if (!isText(input)) {
    return serialize(input);
  }
  return input instanceof ArrayBuffer ? new Uint8Array(input) : input;
}

interface ForeignSchema {
  "~standard"?: { jsonSchema?: { input(options: { target: string }): unknown } };
}

/** A library's schema, such as zod's, gives its JSON Schema as Standard Schema describes. */
export function schemaToText(schema: unknown): Text {
  const standard = isText(schema) ? undefined : (schema as ForeignSchema | null)?.["~standard"];
  if (standard && !standard.jsonSchema) {
    throw new TypeError("this schema can't give its JSON Schema; pass z.toJSONSchema(schema)");
  }
  const text = toText(standard?.jsonSchema?.input({ target: "draft-2020-12" }) ?? schema);
  // The text is kept, and the caller may reuse its bytes.
  return typeof text === "string" ? text : Uint8Array.from(text);
}
