// The WebAssembly module as base64. build.sh writes it.
declare const base64: string;
export default base64;
