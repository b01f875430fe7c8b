// Keeps the user's work in this browser, and nowhere else.

/** Pages that are opened from disk can share one storage, so each name has a prefix. */
const PREFIX = "assay.";

let onRefusal = (): void => {};

/** A browser refuses when its storage is full or switched off. The user must hear of that. */
export function whenStorageRefuses(listener: () => void): void {
  onRefusal = listener;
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
  } catch {
    onRefusal();
  }
}

export function forgetAll(): void {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX)) {
      localStorage.removeItem(key);
    }
  }
}
