// What the worker does for a batch.
import { Contract, type BatchReport } from "../../bindings/js/dist/index.js";

function batch(schema: string, file: File, tell?: (share: number) => void): Promise<BatchReport> {
  const size = Math.max(file.size, 1);
  const options = { name: file.name, input_format: "auto" } as const;
  return new Contract(schema).checkLines(file, (_, bytes) => tell?.(bytes / size), options);
}

export const batchJobs = { batch };
