import { isMapping, type Mapping } from '../mapping.js';

/**
 * Merges one description over another. Mappings are merged key by key, unless they have different types. A list
 * replaces a list, and null takes a key away.
 */
export function mergedOver(base: Readonly<Mapping>, over: Readonly<Mapping> = {}): Mapping {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(over)) {
    const under = merged.get(key);
    if (value === null && under !== undefined) merged.delete(key);
    else merged.set(key, mergedValue(under, value));
  }
  return Object.fromEntries(merged);
}

function mergedValue(given: unknown, over: unknown): unknown {
  // A format or a column may be written as its type alone.
  const base = typeof given === 'string' ? { type: given } : given;
  if (!isMapping(base) || !isMapping(over)) return over;
  const isOther = base.type !== undefined && over.type !== undefined && base.type !== over.type;
  return isOther ? over : mergedOver(base, over);
}
