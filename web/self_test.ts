// Shows that this copy of the page, in this browser, gives the known answers.
import { canonicalize, Contract, hash } from "../bindings/js/dist/index.js";

const SCHEMA = {
  type: "object",
  required: ["total"],
  properties: { total: { type: "number", multipleOf: 0.01 }, note: { type: "string" } },
};
const HASH_OF_A_1 = "015abd7f5cc57a2dd94b7590f04ad8084273905ee33ec5cebeae62276a97f862";

/** Returns what failed. */
export function selfTest(): string[] {
  const contract = new Contract(SCHEMA);
  const drift = (...runs: string[]): string => contract.compare(runs).consistency;
  const answers: [string, unknown, unknown][] = [
    ["a valid output", contract.check('{"total": 0.07}').verdict, "pass"],
    ["a wrong type", contract.check('{"total": "7"}').findings[0]?.instance_location, "/total"],
    ["a cut-off reply", contract.check('{"total": 7').reply, "truncated"],
    ["a placeholder", contract.check('{"total": 7, "note": "TODO"}').content, "VALID_BUT_EMPTY"],
    ["the canonical form", canonicalize('{"b": 1e2, "a": -0}'), '{"a":0,"b":100}'],
    ["a hash", hash('{ "a": 1.0 }'), HASH_OF_A_1],
    ["a reformatted answer", drift('{"total": 7}', '{ "total": 7.0 }'), "stable"],
    ["a changed answer", drift('{"total": 7}', '{"total": 8}'), "drift"],
  ];
  return answers
    .filter(([, found, expected]) => found !== expected)
    .map(([what, found, expected]) => `${what} gave ${found}, not ${expected}`);
}
