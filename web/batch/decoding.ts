// Turns a file into UTF-8, as the command does. The core names every other kind of file.

const MOST_GZIP_LAYERS = 2;
const SIGNATURE_BYTES = 4;

type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

/** Returns the first bytes in hexadecimal, and a stream that still has them. */
async function peek(bytes: Bytes): Promise<[string, Bytes]> {
  const [sample, whole] = bytes.tee();
  const reader = sample.getReader();
  const head: number[] = [];
  for (let step = await reader.read(); !step.done; step = await reader.read()) {
    head.push(...step.value.subarray(0, SIGNATURE_BYTES - head.length));
    if (head.length === SIGNATURE_BYTES) {
      break;
    }
  }
  // A fault that comes later is heard of through the other branch.
  reader.cancel().catch(() => {});
  return [head.map((byte) => byte.toString(16).padStart(2, "0")).join(""), whole];
}

/** Browsers word a decoder's failure in their own ways, and often as a fault of the network. */
function failingAs<Piece>(stream: ReadableStream<Piece>, message: string): ReadableStream<Piece> {
  const reader = stream.getReader();
  return new ReadableStream({
    async pull(controller) {
      const step = await reader.read().catch((error: Error) => {
        throw error instanceof TypeError ? new Error(message) : error;
      });
      if (step.done) {
        controller.close();
      } else {
        controller.enqueue(step.value);
      }
    },
  });
}

/** Without a byte-order mark, the zeros of two ASCII characters show it. UTF-32 has more zeros. */
function wideEncoding(head: string): string | undefined {
  if (/^(fffe(?!0000)|((?!00)..00){2})/.test(head)) {
    return "utf-16le";
  }
  return /^(feff|(00(?!00)..){2})/.test(head) ? "utf-16be" : undefined;
}

async function decodedStream(file: File, tell: (share: number) => void): Promise<Bytes> {
  const pieceBytes = 1 << 16;
  let offset = 0;
  const pieces: Bytes = new ReadableStream({
    async pull(controller) {
      if (offset >= file.size) {
        return controller.close();
      }
      const piece = file.slice(offset, (offset += pieceBytes));
      controller.enqueue(new Uint8Array(await piece.arrayBuffer()));
      tell(Math.min(offset / file.size, 1));
    },
  });
  let [head, bytes] = await peek(pieces);
  for (let layer = 0; layer < MOST_GZIP_LAYERS && head.startsWith("1f8b"); layer++) {
    const unpacked = bytes.pipeThrough(new DecompressionStream("gzip"));
    const problem = "the gzip data is cut off, corrupt or in several members; unpack it first";
    [head, bytes] = await peek(failingAs(unpacked, problem));
  }
  const encoding = wideEncoding(head);
  if (!encoding) {
    return bytes;
  }
  const text = bytes.pipeThrough(new TextDecoderStream(encoding, { fatal: true }));
  const problem = "the file is UTF-16, but holds a broken character";
  return failingAs(text, problem).pipeThrough(new TextEncoderStream());
}

/** `tell` hears what share of the file has been read. Not every browser can iterate a stream. */
export async function* decoded(
  file: File,
  tell: (share: number) => void,
): AsyncGenerator<Uint8Array> {
  const reader = (await decodedStream(file, tell)).getReader();
  for (let step = await reader.read(); !step.done; step = await reader.read()) {
    yield step.value;
  }
}
