// The WebAssembly instance, and the passing of text to and from it. See exports.c.
import { AssayError } from "./errors.js";
import base64 from "./module.js";
import { escapeLoneSurrogates, type Text } from "./serialize.js";
import type { LiveOptions } from "./types.js";

interface Exports {
  memory: WebAssembly.Memory;
  start(): number;
  request_room(size: number): number;
  subject_room(size: number): number;
  output_bytes(): number;
  output_length(): number;
  create(): number;
  release(session: number): void;
  compile(session: number, requestLength: number, schemaLength: number): number;
  is_valid(session: number, length: number): number;
  operate(
    session: number,
    operation: number,
    request: number,
    subject: number,
    signs: number,
  ): number;
  diff(oldSession: number, newSession: number, requestLength: number): number;
  run_tool(index: number, length: number): number;
  open_batch(session: number, requestLength: number, compares: number): number;
  begin_file(session: number, nameLength: number, isRun: number): void;
  feed_batch(session: number, length: number, piece: number): number;
  create_stream(session: number, runawayBytes: number, runaway: number, untagged: number): number;
  open_stream(stream: number, requestLength: number, elementsLength: number): number;
  feed_stream(stream: number, kind: number, length: number): number;
  partial_of_stream(stream: number): number;
  elements_of_stream(stream: number): number;
  finish_stream(stream: number, requestLength: number): number;
  close_stream(stream: number): void;
}

/** What the core asks of its host while it signs or verifies. */
export interface Cryptography {
  /** The signature, followed by the public key. */
  sign?(message: Uint8Array<ArrayBuffer>): Uint8Array;
  verify?(message: Uint8Array<ArrayBuffer>, signature: Uint8Array<ArrayBuffer>): boolean;
}

export type BatchPiece = (typeof BATCH_PIECES)[number];

export type PieceKind = (typeof PIECE_KINDS)[number];

export interface Request {
  operation: (typeof OPERATIONS)[number];
  options: string;
  subject?: Text;
  cryptography?: Cryptography;
}

const OPERATIONS = [
  "check",
  "validate",
  "compare",
  "cases",
  "batch",
  "lint",
  "convert",
  "hash",
  "verify",
  "scan",
  "diff",
] as const;
const BATCH_PIECES = ["more", "more with summary", "last"] as const;
const PIECE_KINDS = ["text", "wire", "event", "auto"] as const;
const ANSWER_REFUSAL = 0;
const ANSWER_RESULT = 1;
const STATUS_INVALID = 1;
const STATUS_LIMIT = 2;
const NO_SUBJECT = -1;
const SIGNATURE_BYTES = 64;
const MOST_BYTES_PER_UNIT = 3;
const SMALLEST_ROOM = 1 << 16;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) {
    bytes[index] = binary.charCodeAt(index);
  }
  return bytes;
}

function outOfMemory(): never {
  throw new RangeError("assay is out of memory");
}

/** One of the module's two input buffers. Its view is kept, since making one costs much. */
class Room {
  #view: Uint8Array = new Uint8Array(0);

  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly reserve: (size: number) => number,
  ) {}

  /** Returns the length in bytes. */
  write(text: Text): number {
    const size = typeof text === "string" ? text.length * MOST_BYTES_PER_UNIT : text.length;
    // A view is left with no length when the memory grows.
    if (size >= this.#view.length) {
      const room = Math.max(size + 1, SMALLEST_ROOM);
      const address = this.reserve(room) >>> 0 || outOfMemory();
      this.#view = new Uint8Array(this.memory.buffer, address, room);
    }
    if (typeof text !== "string") {
      this.#view.set(text);
      return text.length;
    }
    const { written } = encoder.encodeInto(text, this.#view);
    const isWhole = written === text.length || text.isWellFormed();
    return isWhole ? written : this.write(escapeLoneSurrogates(text));
  }
}

export class Core {
  readonly #exports: Exports;
  readonly #request: Room;
  readonly #subject: Room;
  #cryptography?: Cryptography;

  constructor() {
    const host = {
      sign: (message: number, length: number, signature: number): boolean => {
        const given = this.#cryptography?.sign?.(this.#bytes(message, length).slice());
        this.#bytes(signature, given?.length ?? 0).set(given ?? []);
        return given !== undefined;
      },
      verify: (message: number, length: number, signature: number): boolean =>
        this.#cryptography?.verify?.(
          this.#bytes(message, length).slice(),
          this.#bytes(signature, SIGNATURE_BYTES).slice(),
        ) ?? false,
    };
    const module = new WebAssembly.Module(decodeBase64(base64));
    this.#exports = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
    if (!this.#exports.start()) {
      outOfMemory();
    }
    this.#request = new Room(this.#exports.memory, this.#exports.request_room);
    this.#subject = new Room(this.#exports.memory, this.#exports.subject_room);
  }

  get memoryBytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  #bytes(address: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, length);
  }

  #answer(status: number): string {
    if (status !== ANSWER_RESULT && status !== ANSWER_REFUSAL) {
      outOfMemory();
    }
    const exports = this.#exports;
    const text = decoder.decode(this.#bytes(exports.output_bytes(), exports.output_length()));
    if (status === ANSWER_REFUSAL) {
      throw new AssayError(JSON.parse(text).error);
    }
    return text;
  }

  /** The caller must release the session. */
  compile(schema: Text, options: string): { session: number; facts: string } {
    const lengths = [this.#request.write(options), this.#subject.write(schema)] as const;
    const session = this.#exports.create() || outOfMemory();
    try {
      return { session, facts: this.#answer(this.#exports.compile(session, ...lengths)) };
    } catch (error) {
      this.release(session);
      throw error;
    }
  }

  release(session: number): void {
    this.#exports.release(session);
  }

  isValid(session: number, text: Text): boolean {
    const answer = this.#exports.is_valid(session, this.#subject.write(text));
    if (answer === -STATUS_LIMIT) {
      const message = "a limit was reached, so there is no verdict";
      throw new AssayError({ code: "limit_exceeded", message, details: {} });
    }
    return answer < 0 ? outOfMemory() : answer === 1;
  }

  /** The session is 0 where no contract is needed. */
  operate(session: number, { operation, options, subject, cryptography }: Request): string {
    this.#cryptography = cryptography;
    const status = this.#exports.operate(
      session,
      OPERATIONS.indexOf(operation),
      this.#request.write(options),
      subject === undefined ? NO_SUBJECT : this.#subject.write(subject),
      Number(cryptography?.sign !== undefined),
    );
    this.#cryptography = undefined;
    return this.#answer(status);
  }

  diff(oldSession: number, newSession: number, options: string): string {
    return this.#answer(this.#exports.diff(oldSession, newSession, this.#request.write(options)));
  }

  runTool(index: number, request: Text): string {
    return this.#answer(this.#exports.run_tool(index, this.#subject.write(request)));
  }

  openBatch(session: number, options: string, compares: boolean): void {
    this.#answer(this.#exports.open_batch(session, this.#request.write(options), Number(compares)));
  }

  beginFile(session: number, name: string, isRun: boolean): void {
    this.#exports.begin_file(session, this.#subject.write(name), Number(isRun));
  }

  feedBatch(session: number, bytes: Text, piece: BatchPiece): string {
    const length = this.#subject.write(bytes);
    return this.#answer(this.#exports.feed_batch(session, length, BATCH_PIECES.indexOf(piece)));
  }

  /** The caller must close the stream, which keeps its session until then. */
  openStream(session: number, options: string, live: LiveOptions): number {
    const { elements, runaway_bytes = 0, allow_runaway, untagged_reasoning } = live;
    const lengths = [
      this.#request.write(options),
      elements === undefined ? NO_SUBJECT : this.#subject.write(String(elements)),
    ] as const;
    const switches = [Number(allow_runaway === true), Number(untagged_reasoning === true)] as const;
    const stream =
      this.#exports.create_stream(session, runaway_bytes, ...switches) || outOfMemory();
    try {
      this.#answer(this.#exports.open_stream(stream, ...lengths));
      return stream;
    } catch (error) {
      this.closeStream(stream);
      throw error;
    }
  }

  /** Whether the reply can still pass. */
  feedStream(stream: number, kind: PieceKind, piece: Text): boolean {
    const length = this.#subject.write(piece);
    const answer = this.#exports.feed_stream(stream, PIECE_KINDS.indexOf(kind), length);
    if (answer === -STATUS_INVALID) {
      throw new TypeError("a stream takes either text or events");
    }
    return answer < 0 ? outOfMemory() : answer === 1;
  }

  streamPartial(stream: number): string {
    return this.#answer(this.#exports.partial_of_stream(stream));
  }

  streamElements(stream: number): string {
    return this.#answer(this.#exports.elements_of_stream(stream));
  }

  finishStream(stream: number, options: string): string {
    return this.#answer(this.#exports.finish_stream(stream, this.#request.write(options)));
  }

  closeStream(stream: number): void {
    this.#exports.close_stream(stream);
  }
}

let instance: Core | undefined;

/** The module is compiled at its first use. */
export function core(): Core {
  return (instance ??= new Core());
}
