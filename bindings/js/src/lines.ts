import { escapeLoneSurrogates } from "./serialize.js";

const encoder = new TextEncoder();
const LINE_FEED = 0x0a;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

function join(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

function withoutMark(bytes: Uint8Array): Uint8Array {
  const hasMark = BYTE_ORDER_MARK.every((byte, index) => bytes[index] === byte);
  return hasMark ? bytes.subarray(BYTE_ORDER_MARK.length) : bytes;
}

/** Cuts chunks anew, so that each holds whole lines. The last may be empty. */
export async function* wholeLines(
  chunks: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>,
): AsyncGenerator<Uint8Array> {
  let held: Uint8Array[] = [];
  let isFirst = true;
  const release = (): Uint8Array => (isFirst ? withoutMark(join(held)) : join(held));
  for await (const given of chunks) {
    const chunk = typeof given === "string" ? encoder.encode(escapeLoneSurrogates(given)) : given;
    const end = chunk.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      held.push(chunk.subarray(0, end));
      yield release();
      held = [];
      isFirst = false;
    }
    // The caller may reuse its bytes, and the slice of a Node Buffer is no copy.
    held.push(new Uint8Array(chunk.subarray(end)));
  }
  yield release();
}
