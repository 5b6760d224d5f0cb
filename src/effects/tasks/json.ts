// Definitions in JSON are anybody's text, so each value is checked as it is taken out.

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const fieldOf = (value: unknown, key: string): unknown =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;

export const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Many settings take one value or a list of them. */
export const listOf = (value: unknown): unknown[] => (value === undefined || value === null ? [] : [value].flat());
