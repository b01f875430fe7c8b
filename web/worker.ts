// The worker's side of engine.ts.
import type { Order, Reply } from "./engine.js";
import { jobs } from "./jobs.js";

const send = (reply: Reply): void => postMessage(reply);

onmessage = async ({ data: { name, inputs, id } }: MessageEvent<Order>) => {
  const job = jobs[name] as (...given: unknown[]) => unknown;
  try {
    send({ id, answer: await job(...inputs, (progress: number) => send({ id, progress })) });
  } catch (error) {
    send({ id, error: (error as Error).message });
  }
};
