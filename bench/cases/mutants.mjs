// Lists and applies the single edits that turn a schema into a slightly different one.

/**
 * @typedef {Record<string, any>} Schema
 * @typedef {[keyword: string, value: unknown]} Edit The value `undefined` drops the keyword.
 * @typedef {{ at: string[], keyword: string, value: unknown }} Mutation
 */

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
const DROPPABLE = ["enum", "const", "pattern", "multipleOf", "not", "contains", "propertyNames"];
const CHOICES = ["enum", "type", "anyOf", "oneOf"];
const MAX_DROPPED_CHOICES = 8;
const WITH_ONE_SUBSCHEMA = ["items", "additionalProperties", "then", "else"];
const WITH_MANY_SUBSCHEMAS = [
  "properties",
  "patternProperties",
  "allOf",
  "anyOf",
  "oneOf",
  "prefixItems",
];

/** The formats that the judge asserts, and so the only ones whose loss it can notice. */
export const FORMATS = [
  "date",
  "time",
  "date-time",
  "email",
  "hostname",
  "ipv4",
  "ipv6",
  "uri",
  "uri-reference",
  "uuid",
];

/**
 * @param {unknown} value
 * @returns {value is Schema}
 */
export function isObject(value) {
  return value !== null && typeof value === "object" && !Array.isArray(value);
}

/** @type {(node: Schema) => Generator<Edit>} */
function* droppedAssertions(node) {
  for (const keyword of [...DROPPABLE, ...UPPER_BOUNDS]) {
    if (keyword in node) {
      yield [keyword, undefined];
    }
  }
  if (FORMATS.includes(node.format)) {
    yield ["format", undefined];
  }
  // When these are 0 or false, they mostly assert nothing.
  for (const keyword of [...LOWER_BOUNDS, "uniqueItems"]) {
    if (node[keyword]) {
      yield [keyword, undefined];
    }
  }
}

/** @type {(node: Schema) => Generator<Edit>} */
function* movedBounds(node) {
  for (const keyword of [...LOWER_BOUNDS, ...UPPER_BOUNDS]) {
    const bound = node[keyword];
    if (typeof bound !== "number") {
      continue;
    }
    const mayBeNegative = keyword.endsWith("mum");
    for (const moved of [bound - 1, bound + 1]) {
      if (moved !== bound && (moved >= 0 || mayBeNegative)) {
        yield [keyword, moved];
      }
    }
  }
}

/** @type {(node: Schema) => Generator<Edit>} */
function* changedTypes(node) {
  if (!("type" in node) || "enum" in node || "const" in node) {
    return;
  }
  yield ["type", undefined];
  if (node.type === "integer") {
    yield ["type", "number"];
  } else if (node.type === "number") {
    yield ["type", "integer"];
  }
}

/** @type {(node: Schema) => Generator<Edit>} */
function* changedMembers(node) {
  if (node.additionalProperties === false) {
    yield ["additionalProperties", undefined];
  } else if (node.properties && !("additionalProperties" in node)) {
    yield ["additionalProperties", false];
  }
  const required = Array.isArray(node.required) ? node.required : [];
  for (const name of required) {
    yield ["required", required.filter((other) => other !== name)];
  }
  for (const name in node.properties) {
    if (!required.includes(name)) {
      yield ["required", [...required, name]];
    }
  }
}

/** @type {(node: Schema) => Generator<Edit>} */
function* droppedChoices(node) {
  for (const keyword of CHOICES) {
    const choices = node[keyword];
    if (!Array.isArray(choices) || choices.length < 2) {
      continue;
    }
    for (let dropped = 0; dropped < Math.min(choices.length, MAX_DROPPED_CHOICES); dropped++) {
      yield [keyword, choices.filter((_, index) => index !== dropped)];
    }
  }
}

const EDITORS = [droppedAssertions, movedBounds, changedTypes, changedMembers, droppedChoices];

/** @type {(root: Schema, steps: string[]) => Schema} */
function descend(root, steps) {
  return steps.reduce((parent, step) => parent?.[step], root);
}

/** @type {(reference: string) => string[]} */
function stepsOfReference(reference) {
  return reference
    .slice("#/".length)
    .split("/")
    .map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));
}

/**
 * Every edit of every subschema that is reached from the place `at`.
 * @param {Schema} root
 * @param {string[]} at
 * @param {Set<Schema>} seen
 * @returns {Generator<Mutation>}
 */
export function* mutations(root, at = [], seen = new Set()) {
  const node = descend(root, at);
  if (!isObject(node) || seen.has(node)) {
    return;
  }
  seen.add(node);
  if (typeof node.$ref === "string") {
    if (node.$ref.startsWith("#/")) {
      yield* mutations(root, stepsOfReference(node.$ref), seen);
    }
    return;
  }
  for (const editor of EDITORS) {
    for (const [keyword, value] of editor(node)) {
      // The sample is drawn by a hash of this object's text, so the members' order matters.
      yield { at, keyword, value };
    }
  }
  for (const keyword of WITH_ONE_SUBSCHEMA) {
    yield* mutations(root, [...at, keyword], seen);
  }
  for (const keyword of WITH_MANY_SUBSCHEMAS) {
    for (const step in node[keyword]) {
      yield* mutations(root, [...at, keyword, step], seen);
    }
  }
}

/** @type {(schema: Schema, mutation: Mutation) => Schema} */
export function mutate(schema, { at, keyword, value }) {
  const copy = structuredClone(schema);
  const node = descend(copy, at);
  if (value === undefined) {
    delete node[keyword];
  } else {
    node[keyword] = value;
  }
  return copy;
}
