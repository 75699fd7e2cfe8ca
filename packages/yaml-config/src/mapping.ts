export type Mapping = Record<string, unknown>;

export function isMapping(value: unknown): value is Mapping {
  return Object.prototype.toString.call(value) === '[object Object]';
}
