import type { Refusal } from "./types.js";

/** A schema, a policy or a request that can't be used. A reply that fails is a result instead. */
export class AssayError extends Error {
  override readonly name = "AssayError";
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
