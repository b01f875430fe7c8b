// Reads a file that is meant for one box.

/** The browser's storage holds about five million characters in all. */
const MOST_BYTES = 2_000_000;
const BATCH_ADVICE = "A file of many replies belongs under “Check a batch”.";

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) {
    return "utf-16le";
  }
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

function decode(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Throws an error whose message is for the user. */
export async function textOfOnly(files: File[]): Promise<string> {
  if (files.length !== 1) {
    throw new Error(`A box takes one file, not ${files.length}, so none was opened.`);
  }
  const [file] = files;
  if (file.size > MOST_BYTES) {
    throw new Error(`${file.name} is over the ${MOST_BYTES / 1e6} MB of a box. ${BATCH_ADVICE}`);
  }
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} can't be read as a file.`);
  });
  const text = decode(new Uint8Array(content));
  if (text === undefined || text.includes("\0")) {
    throw new Error(`${file.name} is not text in UTF-8 or UTF-16, so it was not opened.`);
  }
  if (text === "") {
    throw new Error(`${file.name} is empty, so it was not opened.`);
  }
  return text;
}
