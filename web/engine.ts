// Runs the functions of jobs.ts in a worker.
import type { jobs } from "./jobs.js";

/** The bundled worker.ts, which build.mjs puts in. A page on disk can't load a second file. */
declare const WORKER_SOURCE: string;

type Jobs = typeof jobs;
export type Order = { name: keyof Jobs; inputs: unknown[]; id: number };
export type Reply = { id: number; answer?: unknown; error?: string; progress?: number };

const PAUSE_MILLISECONDS = 100;
const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

const underWay = new Set<Promise<void>>();

/** Waits until every change has its answer in view, including the changes that answers lead to. */
export async function allAnswered(): Promise<void> {
  while (underWay.size > 0) {
    await Promise.allSettled(underWay);
  }
}

/**
 * Returns a function to call at each change. It asks after a pause in the typing, and shows only
 * the answer to the last change. A failure is shown too, since it must take earlier verdicts away.
 */
export function latestOnly<Answer>(
  ask: () => Promise<Answer>,
  show: (answer: Answer | Error) => void,
): () => void {
  let edition = 0;
  const answerChange = async (): Promise<void> => {
    const wanted = ++edition;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    if (wanted !== edition) {
      return;
    }
    const answer = await ask().catch((error: Error) => error);
    if (wanted === edition) {
      show(answer);
    }
  };
  return () => {
    const answering = answerChange().finally(() => underWay.delete(answering));
    underWay.add(answering);
  };
}

export class Engine {
  readonly #worker = new Worker(workerUrl);
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #nextId = 0;

  constructor(onProgress?: (share: number) => void) {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.progress === undefined) {
        this.#waiting.get(data.id)?.(data);
        this.#waiting.delete(data.id);
      } else {
        onProgress?.(data.progress);
      }
    };
    this.#worker.onerror = ({ message }) => {
      this.#waiting.forEach((settle, id) => settle({ id, error: message ?? "the worker failed" }));
    };
  }

  run<Name extends keyof Jobs>(
    name: Name,
    ...inputs: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const order: Order = { name, inputs, id: this.#nextId++ };
    this.#worker.postMessage(order);
    return new Promise((resolve, reject) => {
      this.#waiting.set(order.id, ({ answer, error }) =>
        error === undefined ? resolve(answer as never) : reject(new Error(error)),
      );
    });
  }

  /** What is under way is never answered. */
  stop(): void {
    this.#worker.terminate();
  }
}
