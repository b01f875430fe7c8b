import { Compiled } from "./compiled.js";
import { core, type Cryptography } from "./core.js";
import { withDefaults } from "./options.js";
import type { DiffOptions, Target } from "./schema_tools.js";
import { isText, serialize, toText } from "./serialize.js";
import type { CaseOptions, CheckOptions, CompareOptions, Input, ValidateOptions } from "./types.js";

const strictDecoder = new TextDecoder("utf-8", { fatal: true });

function writeRun(run: Input): string {
  if (!isText(run)) {
    return `{"instance":${serialize(run)}}`;
  }
  return JSON.stringify(typeof run === "string" ? run : strictDecoder.decode(run));
}

/** A contract's answers as JSON text, in which every number keeps all its digits. */
export class RawContract {
  readonly #compiled: Compiled;

  /** @internal */
  constructor(compiled: Compiled) {
    this.#compiled = compiled;
  }

  check(input: Input, given?: CheckOptions, cryptography?: Cryptography): string {
    const options = serialize(withDefaults(given));
    const request = { options, subject: toText(input), cryptography };
    return core().operate(this.#compiled.session, { operation: "check", ...request });
  }

  validate(input: Input, given?: ValidateOptions): string {
    const request = { options: serialize(withDefaults(given)), subject: toText(input) };
    return core().operate(this.#compiled.session, { operation: "validate", ...request });
  }

  compare(runs: Input[], given?: CompareOptions): string {
    const others = serialize(withDefaults(given, { ignore: [] })).slice(1);
    const options = `{"runs":[${runs.map(writeRun).join(",")}],${others}`;
    return core().operate(this.#compiled.session, { operation: "compare", options });
  }

  cases(given?: CaseOptions): string {
    const options = serialize(withDefaults(given));
    return core().operate(this.#compiled.session, { operation: "cases", options });
  }

  convert(target: Target): string {
    const options = serialize({ target });
    return core().operate(this.#compiled.session, { operation: "convert", options });
  }

  /** This contract is the old one. */
  diff(newer: RawContract, given?: Pick<DiffOptions, "declared_only">): string {
    const options = serialize(withDefaults(given));
    return core().diff(this.#compiled.session, newer.#compiled.session, options);
  }
}
