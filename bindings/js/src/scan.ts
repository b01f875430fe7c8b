// The search for injection shapes in any plain text.
import { Compiled } from "./compiled.js";
import { core } from "./core.js";
import { withDefaults } from "./options.js";
import { isText, serializeSchemas, toText, type Text } from "./serialize.js";
import type { CompileOptions, Result } from "./types.js";

const NOT_UTF8 = 0xff;

/** Callers mostly keep to one policy, so the latest stays compiled. */
let latest: Compiled | undefined;

/** Half of a surrogate pair has no UTF-8, so it must fail here as it does everywhere else. */
function subjectOf(text: Text): Text {
  if (typeof text !== "string" || text.isWellFormed()) {
    return text;
  }
  const sound = new TextEncoder().encode(text.slice(0, text.search(/\p{Surrogate}/u)));
  const bytes = new Uint8Array(sound.length + 1).fill(NOT_UTF8);
  bytes.set(sound);
  return bytes;
}

/** Searches plain text for known shapes of prompt injection. A pass does not prove it harmless. */
export function scan(text: string | Uint8Array, given?: Pick<CompileOptions, "policy">): Result {
  if (!isText(text)) {
    throw new TypeError("scan takes a string or bytes");
  }
  const options = serializeSchemas(withDefaults(given));
  if (latest?.options !== options) {
    latest = new Compiled("true", options);
  }
  const subject = subjectOf(toText(text));
  return JSON.parse(core().operate(latest.session, { operation: "scan", options: "{}", subject }));
}
