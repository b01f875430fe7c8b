// One reply, checked while it arrives. See gate/stream.h.
import type { Compiled } from "./compiled.js";
import { core, type PieceKind } from "./core.js";
import { withDefaults } from "./options.js";
import { followsEscape, isText, serialize, toText, type Text } from "./serialize.js";
import type { Piece, Provisional, Result, StreamOptions } from "./types.js";

const FIRST_HALF = /[\uD800-\uDBFF]/;
const MOST_RUNAWAY_BYTES = 2 ** 31 - 1;

/** Frees a stream that is dropped before it is finished. */
const unfinished = new FinalizationRegistry<number>((handle) => core().closeStream(handle));

/** What is kept of a stream once the module's memory is given back. */
interface Ending {
  result: string;
  partial: string;
  elements: Provisional[];
}

/**
 * Where the text ends in what can't be encoded before more has come: the first half of a surrogate
 * pair, or a backslash that a lone half may follow.
 */
function settledLength(text: string): number {
  const end = FIRST_HALF.test(text.slice(-1)) ? text.length - 1 : text.length;
  return followsEscape(text, end) ? end - 1 : end;
}

function kindOfText(piece: Text, envelope?: string): PieceKind {
  if (envelope === undefined) {
    return typeof piece === "string" ? "text" : "auto";
  }
  if (envelope === "none") {
    return "text";
  }
  return envelope === "auto" ? "auto" : "wire";
}

function eventJson(event: unknown): string {
  if (typeof event !== "object" || event === null) {
    throw new TypeError(`a piece is a string, bytes or a provider's event, not ${String(event)}`);
  }
  // A snapshot, which an SDK's helper adds, holds all the text so far.
  return serialize("snapshot" in event ? { ...event, snapshot: undefined } : event);
}

/** From `contract.stream`. Call `feed` while it is true, and then `finish`. */
export class Stream {
  readonly #handle: number;
  readonly #options: string;
  readonly #envelope?: string;
  #textKind?: PieceKind;
  #held = "";
  #canPass = true;
  #ending?: Ending;

  /** @internal */
  constructor(compiled: Compiled, given: StreamOptions = {}) {
    const {
      elements,
      runaway_bytes = 0,
      allow_runaway = false,
      untagged_reasoning = false,
      ...reading
    } = given;
    const isCount = Number.isInteger(runaway_bytes) && runaway_bytes >= 0;
    if (!isCount || runaway_bytes > MOST_RUNAWAY_BYTES) {
      throw new RangeError(`runaway_bytes is a whole number up to ${MOST_RUNAWAY_BYTES}`);
    }
    const live = { elements, runaway_bytes, allow_runaway, untagged_reasoning };
    this.#options = serialize(withDefaults(reading, { value: true, feedback: true }));
    this.#envelope = reading.envelope;
    this.#handle = core().openStream(compiled.session, this.#options, live);
    unfinished.register(this, this.#handle, this);
  }

  /** False once the stream has stopped. True promises nothing: only a result passes. */
  get canPass(): boolean {
    return this.#canPass;
  }

  /** Takes a string, bytes or a provider's event. It is true while the reply can still pass. */
  feed(piece: Piece): boolean {
    if (this.#ending) {
      throw new TypeError("a stream takes no piece once it is finished");
    }
    if (isText(piece)) {
      this.#feedText(toText(piece));
    } else {
      this.#canPass = core().feedStream(this.#handle, "event", eventJson(piece));
    }
    return this.#canPass;
  }

  #feedText(piece: Text): void {
    if (piece.length === 0) {
      return;
    }
    // The first piece settles the kind, so that strings and bytes can be mixed.
    const kind = (this.#textKind ??= kindOfText(piece, this.#envelope));
    if (typeof piece !== "string") {
      this.#releaseHeld();
      this.#canPass = core().feedStream(this.#handle, kind, piece);
      return;
    }
    const text = this.#held + piece;
    const length = settledLength(text);
    this.#canPass = core().feedStream(this.#handle, kind, text.slice(0, length));
    this.#held = text.slice(length);
  }

  #releaseHeld(): void {
    if (this.#held && this.#textKind) {
      this.#canPass = core().feedStream(this.#handle, this.#textKind, this.#held);
      this.#held = "";
    }
  }

  /** The value so far, with what is open closed; undefined if none has begun. */
  partial(): Provisional | undefined {
    const text = this.#ending?.partial ?? core().streamPartial(this.#handle);
    return text ? { pointer: "", value: JSON.parse(text), provisional: true } : undefined;
  }

  /** The values at the pointer `elements` that have closed, and fit, since the last call. */
  elements(): Provisional[] {
    return this.#ending?.elements.splice(0) ?? JSON.parse(core().streamElements(this.#handle));
  }

  /** Ends the reply. Of several choices or tool calls this is the worst, and `results` has all. */
  finish(): Result {
    if (!this.#ending) {
      this.#releaseHeld();
      this.#ending = {
        result: core().finishStream(this.#handle, this.#options),
        partial: core().streamPartial(this.#handle),
        elements: this.elements(),
      };
      unfinished.unregister(this);
      core().closeStream(this.#handle);
    }
    return JSON.parse(this.#ending.result);
  }
}
