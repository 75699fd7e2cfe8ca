import { wordAt } from './plain';

/** The members must stay in the order of `Order` in ../src/flat/flat-types.ts. */
const enum Order {
  Int32,
  Int64,
  Double,
  Bytes,
}

/** The addresses of the values that `findRange` found last. */
export let least: usize = 0;
export let greatest: usize = 0;

/**
 * Finds the least and greatest of some plain values, of which there must be at least one. Returns false if
 * they have no order, as with a NaN.
 */
export function findRange(start: usize, end: usize, order: Order): bool {
  if (order == Order.Bytes) return findTextRange(start, end);
  const width: usize = order == Order.Int32 ? 4 : 8;
  let low = i64.MAX_VALUE;
  let high = i64.MIN_VALUE;
  // A double's bits sort as the double does, once those of a negative one are inverted.
  const inverted = order == Order.Double ? i64.MAX_VALUE : 0;
  const spare = <i64>(64 - 8 * width);
  let lowAt = start;
  let highAt = start;
  for (let at = start; at < end; at += width) {
    let key = load<i64>(at) << spare;
    key ^= (key >> 63) & inverted;
    if (key < low) {
      low = key;
      lowAt = at;
    }
    if (key > high) {
      high = key;
      highAt = at;
    }
  }
  least = lowAt;
  greatest = highAt;
  return order != Order.Double || !(isNaN(load<f64>(least)) || isNaN(load<f64>(greatest)));
}

function findTextRange(start: usize, end: usize): bool {
  let low = start;
  let high = start;
  let lowKey = keyOf(start);
  let highKey = lowKey;
  for (let at = start; at < end; at += 4 + load<u32>(at)) {
    const key = keyOf(at);
    if (key <= lowKey && isBefore(at, low)) lowKey = keyOf((low = at));
    else if (key >= highKey && isBefore(high, at)) highKey = keyOf((high = at));
  }
  least = low;
  greatest = high;
  return true;
}

/** Returns a value's first eight bytes as a number that sorts as they do, which settles most comparisons. */
function keyOf(at: usize): u64 {
  const length = load<u32>(at);
  return length == 0 ? 0 : bswap<u64>(wordAt(at + 4, length));
}

function isBefore(one: usize, other: usize): bool {
  const shared = min(load<u32>(one), load<u32>(other));
  for (let done: u32 = 0; done < shared; done += 8) {
    const differing = wordAt(one + 4 + done, shared - done) ^ wordAt(other + 4 + done, shared - done);
    const byte = done + ((<u32>ctz(differing)) >> 3);
    if (differing != 0) return load<u8>(one + byte, 4) < load<u8>(other + byte, 4);
  }
  return load<u32>(one) < load<u32>(other);
}
