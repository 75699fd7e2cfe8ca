import type { Both } from './match-rows.js';
import { Buckets, type Pile, type Room } from './piles.js';
import { type Row, rowsIn } from './records.js';

/** Rows are paired as objects in a `Map`, where each takes about this much beside its record. */
const BYTES_PER_ROW = 256;

/** A row of each side with the same key, or a row that only one side has. */
export type Pair = Partial<Both<Row>>;

/** Yields each row alone, for tables that have no key. The rows of one list are valid until the next is asked for. */
export async function* unpaired({ a, b }: Partial<Both<Pile>>): AsyncGenerator<Pair[], void> {
  for await (const block of a?.blocks() ?? []) yield inTableOrder(block).map((row) => ({ a: row }));
  for await (const block of b?.blocks() ?? []) yield inTableOrder(block).map((row) => ({ b: row }));
}

/** Yields every row as `unpaired` does, but with a row of the other side that has its key, while there is one. */
export async function* pairedByKey(piles: Both<Pile>, room: Room, depth = 1): AsyncGenerator<Pair[], void> {
  const { a, b } = piles;
  if (a.rows === 0 || b.rows === 0) return yield* unpaired(piles);
  if (a.bytes + BYTES_PER_ROW * a.rows <= room.bytes / 2) return yield* pairedInMemory(piles);
  const key = await onlyKeyOf(a);
  if (key !== undefined) return yield* pairedInTurn(piles, key);
  const sharing = { byKey: true, depth };
  const [ours, theirs] = [await Buckets.of(a, room, sharing), await Buckets.of(b, room, sharing)];
  for (const [at, pile] of ours.entries())
    if (pile.rows + theirs[at].rows > 0) yield* pairedByKey({ a: pile, b: theirs[at] }, room, depth + 1);
}

async function* pairedInMemory({ a, b }: Both<Pile>): AsyncGenerator<Pair[], void> {
  const blocks: Row[][] = [];
  for await (const block of a.blocks()) blocks.push(rowsIn(new Uint8Array(block)));
  const waiting = new Map<string, Row[]>();
  // Each key's rows are listed from last to first, so that `pop` gives them in order.
  for (const row of blocks.flat().sort((one, other) => byPosition(other, one))) {
    const { key } = row;
    if (!waiting.get(key)?.push(row)) waiting.set(key, [row]);
  }
  for await (const block of b.blocks())
    yield inTableOrder(block).map((row) => ({ a: waiting.get(row.key)?.pop(), b: row }));
  yield [...waiting.values()]
    .flat()
    .sort(byPosition)
    .map((row) => ({ a: row }));
}

/** No hash can share out the rows of one key, but they need no looking up either. */
async function* pairedInTurn({ a, b }: Both<Pile>, key: string): AsyncGenerator<Pair[], void> {
  const blocks = a.blocks();
  let waiting: Row[] = [];
  const refill = async () => {
    const next = await blocks.next();
    waiting = next.done ? [] : inTableOrder(new Uint8Array(next.value)).reverse();
    return waiting.length > 0;
  };
  let hasMore = true;
  for await (const block of b.blocks()) {
    const pairs: Pair[] = [];
    for (const row of inTableOrder(block)) {
      if (hasMore && waiting.length === 0) hasMore = await refill();
      pairs.push({ a: row.key === key ? waiting.pop() : undefined, b: row });
    }
    yield pairs;
  }
  do yield waiting.reverse().map((row) => ({ a: row }));
  while (await refill());
}

async function onlyKeyOf(pile: Pile): Promise<string | undefined> {
  let only: string | undefined;
  for await (const block of pile.blocks())
    if (rowsIn(block).some(({ key }) => key !== (only ??= key))) return undefined;
  return only;
}

function inTableOrder(block: Uint8Array): Row[] {
  return rowsIn(block).sort(byPosition);
}

function byPosition(one: Row, other: Row): number {
  return one.position - other.position;
}
