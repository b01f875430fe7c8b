// assay-json: a deterministic gate for the JSON that language models produce.
import { Contract } from "./contract.js";
import { core } from "./core.js";
import { toText } from "./serialize.js";
import type { TypedSchema } from "./standard.js";
import type { ContractOptions, Input, ToolName, ToolResponse } from "./types.js";

export { Contract };
export type { FileResults } from "./batch.js";
export { AssayError, VerdictError } from "./errors.js";
export { generateKeys, type PrivateKey, type PublicKey } from "./keys.js";
export { scan } from "./scan.js";
export * from "./schema_tools.js";
export type { Stream } from "./stream.js";
export type * from "./types.js";
export { verify, type VerifyOptions } from "./verify.js";
export type { Watch, WatchSource } from "./watch.js";

const TOOLS: ToolName[] = ["json-schema-output-validate", "contract-cases"];

/** The same as `new Contract(schema, options)`. */
export function compile<Output>(
  schema: TypedSchema<Output>,
  options?: ContractOptions<NoInfer<Output>> & { pointer?: undefined },
): Contract<Output>;
export function compile<Output = unknown>(
  schema: unknown,
  options?: ContractOptions<Output>,
): Contract<Output>;
export function compile(schema: unknown, options?: ContractOptions): Contract {
  return new Contract(schema, options);
}

function runHash(input: Input, options: string): { sha256: string; canonical: string } {
  return JSON.parse(core().operate(0, { operation: "hash", options, subject: toText(input) }));
}

/** The RFC 8785 form. Throws an AssayError for JSON that has none. */
export function canonicalize(input: Input): string {
  return runHash(input, '{"canonical":true}').canonical;
}

/** The SHA-256 of that form, in hexadecimal. */
export function hash(input: Input): string {
  return runHash(input, "{}").sha256;
}

/** Answers a request to one of the two wire contracts. A refusal is returned, not thrown. */
export function runTool(name: ToolName, request: Input): ToolResponse {
  if (!TOOLS.includes(name)) {
    throw new TypeError(`there is no tool "${name}"; there are ${TOOLS.join(" and ")}`);
  }
  return JSON.parse(core().runTool(TOOLS.indexOf(name), toText(request)));
}
