import type { Refusal, Result } from "./types.js";

/** A schema, a policy or a request that can't be used. A reply that fails is a result instead. */
export class AssayError extends Error {
  override readonly name: "AssayError" | "VerdictError" = "AssayError";
  /** Such as `invalid_schema` or `no_canonical_form`. */
  readonly code: string;
  /** The message without its place. */
  readonly reason: string;
  /** The place, where there is one: `pointer`, `line` and `column`. */
  readonly details: Record<string, unknown>;

  constructor({ code, message, details }: Refusal) {
    const place = details.pointer ?? details.request_location;
    super(place ? `${String(place)}: ${message}` : message);
    this.code = code;
    this.reason = message;
    this.details = details;
  }
}

/** Whether the call must wait for a person, or is denied. No caller's choice accepts it. */
export function lacksPermission({ findings }: Result): boolean {
  return findings.some(({ layer, severity }) => layer === "permission" && severity !== "low");
}

/** To ask again after these would be to look for a way around them, or could mend nothing. */
function isFinal(result: Result): boolean {
  const lacksContext = result.findings.some(({ code }) => code === "no_context");
  const isRefusal = result.findings.some(
    ({ code, severity, params }) =>
      (code === "refusal_text" && severity !== "low") ||
      (code === "no_json" && params.refusal === true),
  );
  return result.reply === "refused" || isRefusal || lacksContext || lacksPermission(result);
}

/** From `parse` and `ask`, for a reply that was not accepted. `result` has the findings. */
export class VerdictError extends AssayError {
  override readonly name = "VerdictError";
  /** Whether it is right to ask the model again, with `result.feedback`. */
  readonly canRetry: boolean;

  constructor(readonly result: Result) {
    const first = result.findings.find(({ severity }) => severity !== "low");
    const cause = [first?.instance_location, first?.message].filter(Boolean).join(": ");
    const message = `the verdict is ${result.verdict}${cause && `: ${cause}`}`;
    super({ code: "not_passed", message, details: {} });
    this.canRetry = Boolean(result.feedback) && !(result.results ?? [result]).some(isFinal);
  }
}
