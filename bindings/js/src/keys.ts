// Ed25519 through WebCrypto. That is asynchronous and the core is not, so a call is made twice:
// once to learn what must be signed or verified, and once with the answers.
import { decodeBase64, type Cryptography } from "./core.js";
import type { Text } from "./serialize.js";

const ALGORITHM = { name: "Ed25519" };
const SIGNATURE_AND_KEY_BYTES = 96;

/** PEM text, as `assay keygen` and OpenSSL write it, or keys of WebCrypto. */
export type PrivateKey = string | CryptoKeyPair;
export type PublicKey = string | CryptoKey;

type Bytes = Uint8Array<ArrayBuffer>;
type Run = (cryptography: Cryptography) => string;

function readPem(pem: string, label: string): Bytes {
  const body = new RegExp(`-----BEGIN ${label}-----([^-]+)-----END ${label}-----`).exec(pem);
  if (!body) {
    throw new TypeError(`there is no ${label.toLowerCase()} in PEM form`);
  }
  return decodeBase64(body[1]);
}

function writePem(der: ArrayBuffer, label: string): string {
  const body = btoa(String.fromCharCode(...new Uint8Array(der)));
  return `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----\n`;
}

/** A new pair of keys as PEM text. */
export async function generateKeys(): Promise<{ privateKey: string; publicKey: string }> {
  const pair = (await crypto.subtle.generateKey(ALGORITHM, true, ["sign"])) as CryptoKeyPair;
  return {
    privateKey: writePem(await crypto.subtle.exportKey("pkcs8", pair.privateKey), "PRIVATE KEY"),
    publicKey: writePem(await crypto.subtle.exportKey("spki", pair.publicKey), "PUBLIC KEY"),
  };
}

async function importPrivate(key: PrivateKey): Promise<[CryptoKey, Bytes]> {
  const pair = typeof key === "string" ? undefined : key;
  const privateKey =
    pair?.privateKey ??
    (await crypto.subtle.importKey(
      "pkcs8",
      readPem(key as string, "PRIVATE KEY"),
      ALGORITHM,
      true,
      ["sign"],
    ));
  const { x = "" } = await crypto.subtle.exportKey("jwk", pair?.publicKey ?? privateKey);
  return [privateKey, decodeBase64(x.replaceAll("-", "+").replaceAll("_", "/"))];
}

function importPublic(pem: string): Promise<CryptoKey> {
  return crypto.subtle.importKey("spki", readPem(pem, "PUBLIC KEY"), ALGORITHM, true, ["verify"]);
}

export async function runSigning(key: PrivateKey, run: Run): Promise<string> {
  const [privateKey, publicKey] = await importPrivate(key);
  const messages: Bytes[] = [];
  run({
    sign(message) {
      messages.push(message);
      return new Uint8Array(SIGNATURE_AND_KEY_BYTES);
    },
  });
  const signatures = await Promise.all(
    messages.map((message) => crypto.subtle.sign(ALGORITHM, privateKey, message)),
  );
  let next = 0;
  return run({ sign: () => Uint8Array.of(...new Uint8Array(signatures[next++]), ...publicKey) });
}

export async function runVerifying(key: PublicKey, run: Run): Promise<string> {
  const publicKey = typeof key === "string" ? await importPublic(key) : key;
  const pending: Promise<boolean>[] = [];
  run({
    verify(message, signature) {
      pending.push(crypto.subtle.verify(ALGORITHM, publicKey, signature, message));
      return false;
    },
  });
  const answers = await Promise.all(pending);
  let next = 0;
  return run({ verify: () => answers[next++] === true });
}

/** Fixes an input, which the caller could otherwise change between the two calls. */
export function snapshot(text: Text): Text {
  return typeof text === "string" ? text : Uint8Array.from(text);
}
