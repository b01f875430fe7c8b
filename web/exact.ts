// Reads JSON so that no digit of a number is lost.

/** Where the browser allows it, numbers come back from JSON.stringify as they were written. */
export function parseExactly<Shape>(text: string): Shape {
  const { rawJSON } = JSON as { rawJSON?: (source: string) => unknown };
  return JSON.parse(text, (_name, value, context?: { source?: string }) => {
    const source = typeof value === "number" ? context?.source : undefined;
    return rawJSON && source && source !== String(value) ? rawJSON(source) : value;
  });
}
