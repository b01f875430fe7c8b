// Keeps the user's work in this browser, and nowhere else.

/** Pages that are opened from disk can share one storage, so each name has a prefix. */
const PREFIX = "assay.";

/** A browser refuses when its storage is full or switched off. */
const refusedNames = new Set<string>();
const listeners: (() => void)[] = [];

export function isAllKept(): boolean {
  return refusedNames.size === 0;
}

/** The listener hears of each attempt to keep something, which is to say of each edit. */
export function whenKeeping(listener: () => void): void {
  listeners.push(listener);
}

export function recall<Shape>(name: string): Shape | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(name: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    refusedNames.delete(name);
  } catch {
    refusedNames.add(name);
  }
  // The listeners wait, so that they don't see a change of several boxes half made.
  listeners.forEach((listener) => queueMicrotask(listener));
}

export function forgetAll(): void {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    keys.forEach((key) => localStorage.removeItem(key));
  } catch {
    // Storage that is switched off holds nothing.
  }
}
