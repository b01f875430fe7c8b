// What the JavaScript tests share: the build, the corpora and scratch folders.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = resolve(ROOT, process.env.ASSAY_BUILD ?? "build");
export const CORPORA = resolve(ROOT, process.env.ASSAY_CORPORA ?? "../shared/corpora");
export const NEEDS_CORPORA = { skip: !existsSync(CORPORA) && "ASSAY_CORPORA names no folder" };

export function linesOf(path) {
  return readFileSync(path, "utf8").split("\n").filter(Boolean);
}

export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "assay-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function assay(options, ...words) {
  const settings = { encoding: "utf8", maxBuffer: 1 << 28, ...options };
  return spawnSync(join(BUILD, "assay"), words, settings);
}
