// Keeps the user's work in this browser, and nowhere else.
import { byId } from "./dom.js";

/** Pages that are opened from disk can share one storage, so each name has a prefix. */
const PREFIX = "assay.";

/** A browser refuses when its storage is full or switched off. */
const refusedNames = new Set<string>();

export function recall<Shape>(name: string): Shape | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was kept. If not, the user is told. */
export function keep(name: string, value: unknown): boolean {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    refusedNames.delete(name);
  } catch {
    refusedNames.add(name);
  }
  byId("storage-notice").hidden = refusedNames.size === 0;
  return !refusedNames.has(name);
}

export function forgetAll(): void {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    keys.forEach((key) => localStorage.removeItem(key));
  } catch {
    // Storage that is switched off holds nothing.
  }
}
