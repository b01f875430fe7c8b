/** The defaults, with the options that were given. One that is undefined was not. */
export function withDefaults(given: object = {}, defaults: object = {}): object {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return { ...defaults, ...Object.fromEntries(entries) };
}
