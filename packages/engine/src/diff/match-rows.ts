// Two tables are compared in two steps. First, rows that are equal cancel each other, one for one. What is left is then
// paired by key, in pair-by-key.ts. Both steps work on one bucket at a time, and share out again one that is too large.
import { Buckets, Pile, type Room } from './piles.js';
import { RowCounts } from './row-counts.js';

/** The two sides of a comparison. */
export interface Both<Value> {
  readonly a: Value;
  readonly b: Value;
}

/** Gives the rows that have no equal on the other side. Both sides must be shared out by all their cells, at depth 1. */
export async function unequalRows(buckets: Both<readonly Pile[]>, room: Room): Promise<Both<Pile>> {
  const left = { a: new Pile(room), b: new Pile(room) };
  const counts = new RowCounts(room);
  const keep = async (to: Pile, kept: ReturnType<RowCounts['take']>) => {
    const before = to.rows;
    for await (const { records, rows } of kept) {
      to.add(records, rows);
      if (to.isFull) await to.store();
    }
    return to.rows - before;
  };
  const cancel = async (piles: Both<readonly Pile[]>, depth: number) => {
    for (const [at, a] of piles.a.entries()) {
      const b = piles.b[at];
      if (a.rows + b.rows === 0) continue;
      if (await counts.count(a, false)) {
        const equal = b.rows - (await keep(left.b, counts.take(b, 'unmatched')));
        if (equal < a.rows) await keep(left.a, counts.take(a, 'matched'));
      } else {
        const sharing = { byKey: false, depth: depth + 1 };
        await cancel(
          { a: await Buckets.of(a, room, sharing), b: await Buckets.of(b, room, sharing) },
          depth + 1,
        );
      }
    }
  };
  await cancel(buckets, 1);
  return left;
}

/** Gives the last row of each key, ready for `unequalRows`. The piles must be shared out by key, at depth 1. */
export async function lastOfEachKey(buckets: readonly Pile[], room: Room): Promise<readonly Pile[]> {
  const last = new Buckets(room, { byKey: false, depth: 1 });
  const counts = new RowCounts(room);
  const sift = async (piles: readonly Pile[], depth: number) => {
    for (const pile of piles.filter(({ rows }) => rows > 0)) {
      if (await counts.count(pile, true))
        for await (const { records } of counts.take(pile, 'last')) await last.add(records);
      else await sift(await Buckets.of(pile, room, { byKey: true, depth: depth + 1 }), depth + 1);
    }
  };
  await sift(buckets, 1);
  return last.piles;
}
