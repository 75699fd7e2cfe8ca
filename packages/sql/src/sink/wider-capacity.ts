// What a column must be able to hold to take a value that it refuses, where it can grow to that and lose nothing.
import { exactNumber, scaledFloor } from '@rowmill/columns/text';
import type { Capacity, TableColumn } from '../contract/catalog.js';

type Numeric = Capacity & { kind: 'integer' | 'decimal' };

/** The most that every database's decimal holds. */
const MOST = { precision: 65, scale: 30, places: 6 };
/** These have the capacity of a number or of text, but mean something else. */
const NEVER_WIDENED = /^(bit|year|enum|set|oid|float|double)\b|zerofill/;
/** A leading zero or plus makes a code, which a wider number would change all the same. */
const PLAIN_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const LOCAL_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?$/;

/** Whether a column's type has a limit that a wider type would lift. */
export function canWiden({ capacity, type }: TableColumn): boolean {
  if (NEVER_WIDENED.test(type)) return false;
  if (capacity.kind === 'text') return (capacity.characters ?? capacity.bytes) !== undefined;
  if (capacity.kind === 'decimal') return capacity.precision !== undefined;
  return 'places' in capacity ? capacity.places < MOST.places : ['integer', 'date'].includes(capacity.kind);
}

/** Gives a capacity that has all of this one and the value too, or undefined if the value needs none or there is none. */
export function widenedFor(capacity: Capacity, text: string): Capacity | undefined {
  switch (capacity.kind) {
    case 'text': {
      const { characters = Infinity, bytes = Infinity } = capacity;
      if (Buffer.byteLength(text) > bytes) return { kind: 'text' };
      const length = text.length > characters ? [...text].length : 0;
      return length > characters ? { kind: 'text', characters: length } : undefined;
    }
    case 'integer':
    case 'decimal':
      return widenedNumber(capacity, text);
    case 'date':
      return LOCAL_TIME.test(text) && /[1-9]/.test(text.slice(10))
        ? { kind: 'timestamp', places: MOST.places }
        : undefined;
    case 'time':
    case 'timestamp':
    case 'timestamptz': {
      const places = /:\d\d\.(\d*[1-9])/.exec(text)?.[1].length ?? 0;
      return places > capacity.places && places <= MOST.places
        ? { ...capacity, places: MOST.places }
        : undefined;
    }
    default:
      return undefined;
  }
}

function widenedNumber(capacity: Numeric, text: string): Capacity | undefined {
  const exact = PLAIN_NUMBER.test(text) ? exactNumber(text) : undefined;
  if (!exact) return undefined;
  const { floor, isExact } = scaledFloor(exact, 0);
  if (capacity.kind === 'integer' && isExact) {
    if (floor >= capacity.least && floor <= capacity.most) return undefined;
    const [least, most] = floor < capacity.least ? [floor, capacity.most] : [capacity.least, floor];
    if (least >= -(2n ** 63n) && most < 2n ** 63n) return { kind: 'integer', least, most };
  }
  const digits = String(exact.digits).replace('-', '');
  if (digits === '0') return undefined;
  const scale = -exact.exponent - (digits.length - digits.replace(/0+$/, '').length);
  const wider = withDigits(capacity, digits.length + exact.exponent, scale);
  const isSame = capacity.kind === 'decimal' && wider.precision === capacity.precision;
  return isSame || wider.precision > MOST.precision || wider.scale > MOST.scale ? undefined : wider;
}

/** A decimal that holds every value of a capacity, and this many digits before and after the point. */
export function withDigits(capacity: Numeric, whole: number, fraction: number) {
  const [ownWhole, ownScale] =
    capacity.kind === 'integer'
      ? [String(capacity.most).length, 0]
      : [Number(capacity.precision) - (capacity.scale ?? 0), capacity.scale ?? 0];
  const scale = Math.max(ownScale, fraction, 0);
  return { kind: 'decimal', precision: Math.max(ownWhole, whole, 0) + scale, scale } as const;
}
