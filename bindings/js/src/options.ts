// The core takes every option in one request, as the service needs. Here a contract's options and
// a call's are given apart, and one in the wrong place would seem to have taken effect.
import { AssayError } from "./errors.js";

const READING = ["tool", "envelope", "at", "id", "bare"];
const JUDGING = [...READING, "value", "feedback"];

const OPTIONS = {
  compile: ["dialect", "formats", "strict", "policy", "pointer", "resources"],
  check: JUDGING,
  validate: JUDGING,
  compare: ["tool", "envelope", "bare", "ignore"],
  cases: ["example", "max", "tool"],
  verify: [...READING, "accept"],
};

/** Any other name is left to the core, which refuses it and suggests a spelling. */
const REQUEST_MEMBERS = [
  ...Object.values(OPTIONS).flat(),
  ...["schema", "contract", "text", "instance", "response", "runs", "receipt", "key"],
];

/** The defaults, with the options that were given. One that is undefined was not. */
export function optionsFor(
  operation: keyof typeof OPTIONS,
  given: object = {},
  defaults: object = {},
): object {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const known = OPTIONS[operation];
  for (const [name] of entries) {
    if (!known.includes(name) && REQUEST_MEMBERS.includes(name)) {
      const message = `${operation} has no option "${name}"; it takes ${known.join(", ")}`;
      throw new AssayError({ code: "invalid_input", message, details: {} });
    }
  }
  return { ...defaults, ...Object.fromEntries(entries) };
}
