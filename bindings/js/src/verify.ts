import type { Compiled } from "./compiled.js";
import { core } from "./core.js";
import { AssayError } from "./errors.js";
import { runVerifying, snapshot, type PublicKey } from "./keys.js";
import { withDefaults } from "./options.js";
import { serialize, toText } from "./serialize.js";
import type { ContextOptions, Input, ReadingOptions } from "./types.js";

export interface VerifyOptions extends ReadingOptions, ContextOptions {
  /** The least verdict that verifies; `pass` by default. */
  accept?: "pass" | "review";
}

interface Claim {
  receipt: Input;
  input: Input;
  key: PublicKey;
  options?: VerifyOptions;
}

function refuse(message: string): never {
  throw new AssayError({ code: "not_verified", message, details: {} });
}

/** The text must be one value, or it could add options of its own to the request. */
function receiptText(receipt: Input): string {
  const given = toText(receipt);
  const text = typeof given === "string" ? given : new TextDecoder().decode(given);
  try {
    JSON.parse(text);
  } catch {
    refuse("the receipt is not JSON");
  }
  return text;
}

export async function verifyUnder(compiled: Compiled | undefined, claim: Claim): Promise<void> {
  const others = serialize(withDefaults(claim.options, { accept: "pass" })).slice(1);
  const options = `{"receipt":${receiptText(claim.receipt)},${others}`;
  const subject = snapshot(toText(claim.input));
  const answer = await runVerifying(claim.key, (cryptography) =>
    core().operate(compiled?.session ?? 0, { operation: "verify", options, subject, cryptography }),
  );
  const { verified, reason } = JSON.parse(answer);
  if (!verified) {
    refuse(reason);
  }
}

/**
 * Resolves only if the key made the receipt's signature, the input's value and tool are those
 * signed, and the verdict is a pass. Otherwise it rejects with an AssayError that gives the reason.
 */
export function verify(
  receipt: Input,
  input: Input,
  key: PublicKey,
  options?: VerifyOptions,
): Promise<void> {
  return verifyUnder(undefined, { receipt, input, key, options });
}
