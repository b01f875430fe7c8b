// Passes a stream on, checks it meanwhile, and closes it once the reply is lost. There is a result
// only when the source has ended or the stream has stopped, so that the start of a reply never
// stands for the whole.
import { AssayError } from "./errors.js";
import type { Stream } from "./stream.js";
import type { Piece, Provisional, Result } from "./types.js";

export type WatchSource<Event> = AsyncIterable<Event> | ReadableStream<Event>;

/** Not every browser can iterate over a ReadableStream. */
function iteratorOf<Event>(source: WatchSource<Event>): AsyncIterator<Event> {
  if (typeof (source as ReadableStream)?.getReader === "function") {
    const reader = (source as ReadableStream<Event>).getReader();
    return {
      next: () => reader.read() as Promise<IteratorResult<Event>>,
      return: async () => ({ done: true, value: await reader.cancel() }),
    };
  }
  const iterate = (source as AsyncIterable<Event>)?.[Symbol.asyncIterator];
  if (typeof iterate !== "function") {
    throw new TypeError("watch takes an async iterable or a ReadableStream; is an await missing?");
  }
  return iterate.call(source);
}

/**
 * Anthropic's helper builds its message within the first event, so that a slow reader would find
 * the text there and then again in its pieces. This keeps that event as it was when it came.
 */
function keepOpening(source: object, originals: WeakMap<object, object>): void {
  if ("currentMessage" in source && "on" in source && typeof source.on === "function") {
    source.on("streamEvent", (event: { type: string }) => {
      if (event.type === "message_start") {
        originals.set(event, structuredClone(event));
      }
    });
  }
}

/** From `contract.watch`. Go through the source's events with `for await`, then take `result`. */
export class Watch<Event extends Piece> implements AsyncIterableIterator<Event> {
  readonly #stream: Stream;
  readonly #events: AsyncIterator<Event>;
  readonly #controller: unknown;
  readonly #originals = new WeakMap<object, object>();
  #state: "open" | "ended" | "closed" = "open";

  /** @internal */
  constructor(stream: Stream, source: WatchSource<Event>) {
    this.#stream = stream;
    // An SDK's helper drops the events that come before it is iterated, so that begins at once.
    this.#events = iteratorOf(source);
    this.#controller = (source as { controller?: unknown }).controller;
    keepOpening(source, this.#originals);
  }

  /** Whether the reply was lost, and the source closed for that. */
  get stopped(): boolean {
    return !this.#stream.canPass;
  }

  /** As a stream's `finish`. Throws an AssayError if the source broke off or is not yet read. */
  get result(): Result {
    if (this.#state !== "ended" && !this.stopped) {
      const message = "the stream was not read to its end, so there is no result";
      throw new AssayError({ code: "invalid_input", message, details: {} });
    }
    return this.#stream.finish();
  }

  partial(): Provisional | undefined {
    return this.#stream.partial();
  }

  elements(): Provisional[] {
    return this.#stream.elements();
  }

  /** Reads what is left, and gives `result`. */
  async finish(): Promise<Result> {
    while (this.#state === "open") {
      await this.next();
    }
    return this.result;
  }

  async next(): Promise<IteratorResult<Event, undefined>> {
    if (this.#state !== "open") {
      return { done: true, value: undefined };
    }
    try {
      const step = await this.#events.next();
      if (step.done) {
        this.#noteEnd();
      } else if (!this.#stream.feed(this.#originals.get(step.value as object) ?? step.value)) {
        await this.return();
      }
      return step;
    } catch (error) {
      await this.return();
      throw error;
    }
  }

  /** A source that was closed during the last read ends too, but not because the reply did. */
  #noteEnd(): void {
    if (this.#state === "open") {
      this.#state = "ended";
    }
  }

  /** Closes the source, read or not. Leaving a `for await` calls this. */
  async return(): Promise<IteratorResult<Event, undefined>> {
    if (this.#state === "open") {
      this.#state = "closed";
      // An SDK's generator that has not begun, or is waiting, would not close its connection.
      if (this.#controller instanceof AbortController) {
        this.#controller.abort();
      }
      // A failure to close must not hide the result, or the error that led here.
      await this.#events.return?.().catch(() => undefined);
    }
    return { done: true, value: undefined };
  }

  [Symbol.asyncIterator](): this {
    return this;
  }
}
