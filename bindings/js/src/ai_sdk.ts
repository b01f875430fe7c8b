// Turns those objects of the `ai` SDK that are not JSON into forms that the core knows.
import { standardOf, type Validator } from "./standard.js";

type Members = Record<PropertyKey, unknown>;

interface SdkSchema {
  jsonSchema: unknown;
  validate?(value: unknown): SdkValidation | PromiseLike<SdkValidation>;
}

type SdkValidation = { success: true; value: unknown } | { success: false; error: Error };

const SCHEMA_MARK = Symbol.for("vercel.ai.schema");

/** Within these, a member called inputSchema does not make a set of tools. */
const OTHER_HOLDERS = ["properties", "$defs", "definitions", "function", "toolSpec"];

export function isObject(given: unknown): given is Members {
  return typeof given === "object" && given !== null;
}

/** Whether the SDK's `jsonSchema` or `zodSchema` made it. */
export function isSdkSchema(given: unknown): given is SdkSchema {
  return isObject(given) && given[SCHEMA_MARK] === true;
}

export function validatorOfSdkSchema({ validate }: SdkSchema): Validator | undefined {
  if (!validate) {
    return undefined;
  }
  const convert = (outcome: SdkValidation): ReturnType<Validator> => {
    if (outcome.success) {
      return { value: outcome.value };
    }
    const { issues, message } = outcome.error as Error & { issues?: [] };
    return { issues: issues ?? [{ message }] };
  };
  return (value) => {
    const outcome = validate(value);
    return "then" in outcome ? outcome.then(convert) : convert(outcome);
  };
}

function isTool([name, tool]: [string, unknown]): boolean {
  if (!isObject(tool) || OTHER_HOLDERS.includes(name)) {
    return false;
  }
  const schema = tool.inputSchema;
  return typeof schema === "function" || isSdkSchema(schema) || standardOf(schema) !== undefined;
}

function definitionOf([name, tool]: [string, unknown]): object {
  const { description, inputSchema } = tool as Members;
  const isLazy = typeof inputSchema === "function" && !standardOf(inputSchema);
  if (inputSchema === undefined) {
    throw new TypeError(`the tool "${name}" has no inputSchema`);
  }
  return { name, description, inputSchema: isLazy ? inputSchema() : inputSchema };
}

/** A set of tools by name, alone or as `tools`, becomes a list. All else stays as it is. */
export function throughToolSet(given: unknown): unknown {
  if (!isObject(given) || Array.isArray(given) || isSdkSchema(given) || standardOf(given)) {
    return given;
  }
  const entries = Object.entries(given);
  if (entries.some(isTool)) {
    return entries.map(definitionOf);
  }
  const tools = throughToolSet(given.tools);
  return tools === given.tools ? given : { ...given, tools };
}

function isCall(given: unknown): given is Members {
  return isObject(given) && given.type === "tool-call" && typeof given.toolName === "string";
}

/** A call that the SDK found invalid holds an Error. */
function plainCall(call: Members): object {
  return call.error instanceof Error ? { ...call, error: call.error.message } : call;
}

/** Files and the results of tools need not be JSON, and are no answer of the model. */
function plainPart(part: Members): object {
  const { type, text } = part;
  return isCall(part) ? plainCall(part) : { type, text };
}

/** The SDK's results keep their content behind getters. That of several steps is the last one's. */
export function throughSdkResult(given: unknown): unknown {
  if (Array.isArray(given)) {
    return given.every(isCall) ? given.map(plainCall) : given;
  }
  if (isCall(given)) {
    return plainCall(given);
  }
  const isResult = isObject(given) && "finishReason" in given && "usage" in given;
  if (!isResult || Object.getPrototypeOf(given) === Object.prototype) {
    return given;
  }
  if ("fullStream" in given) {
    throw new TypeError("this result is still a stream; give the last of `await result.steps`");
  }
  const { content, finishReason, object } = given;
  if (Array.isArray(content)) {
    return { content: content.map(plainPart), finishReason, usage: {} };
  }
  return "toJsonResponse" in given ? { object, finishReason, usage: {} } : given;
}

/** Where a response is due, the SDK's calls stand for the step that made them. */
export function asResponse(given: unknown): unknown {
  const calls = [given].flat();
  const areCalls = calls.length > 0 && calls.every(isCall);
  return areCalls
    ? { content: calls.map(plainCall), finishReason: "tool-calls", usage: {} }
    : given;
}
