export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isArray(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

/** The value if it is a string, else the empty string. */
export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

/** The strings of a list; none if the value is no list. */
export function stringsOf(value: unknown): string[] {
  return isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** The objects of a list; none if the value is no list. */
export function objectsOf(value: unknown): JsonObject[] {
  return isArray(value) ? value.filter(isObject) : [];
}

/** The object that a text holds, or undefined if it holds anything else. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
