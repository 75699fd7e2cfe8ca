// Finds the rows that foreign keys drop, directly or through other dropped rows.
//
// Each key value has a count of the parents and of the children that it has left. A dropped row lowers those counts
// once, and a rule fires at most once for each key value, so the time is proportional to the number of rows.

import type { Relation } from './foreign-key.js';
import { type KeyColumn, NO_KEY, RowsByKey, withRoom } from './key-column.js';

/**
 * What became of a row. A row that was neither kept nor rejected was filtered out. The last three are drops by a
 * foreign key.
 */
export enum Fate {
  Filtered,
  Kept,
  Rejected,
  Orphan,
  Childless,
  PartlyLost,
}

export const NO_ROW = -1;

/** Records what became of each row of a table. */
export class Fates {
  #fates = new Uint8Array(0);
  /**
   * Two numbers for each row that a foreign key dropped: the index of the link, and the row at its other end that
   * caused it.
   */
  #causes = new Int32Array(0);

  constructor(readonly table: string) {}

  at(row: number): Fate {
    return row < this.#fates.length ? this.#fates[row] : Fate.Filtered;
  }

  set(row: number, fate: Fate): void {
    (this.#fates = withRoom(this.#fates, row, Fate.Filtered))[row] = fate;
  }

  drop(row: number, fate: Fate, link: number, cause: number): void {
    this.#fates[row] = fate;
    (this.#causes = withRoom(this.#causes, 2 * row + 1, NO_ROW)).set([link, cause], 2 * row);
  }

  causeOf(row: number): [link: number, row: number] {
    return [this.#causes[2 * row], this.#causes[2 * row + 1]];
  }
}

/** The parent's or the child's side of a foreign key. */
export interface Side {
  readonly fates: Fates;
  readonly keys: KeyColumn;
}

/** A foreign key, with the rows on both its sides. */
export interface Link {
  readonly relation: Relation;
  readonly parent: Side;
  readonly child: Side;
}

class CountedSide {
  readonly fates: Fates;
  readonly keys: KeyColumn;
  readonly rows: RowsByKey;
  /** For each key value, the number of rows that are left. */
  readonly left: Int32Array;
  /** For each key value, the row that was lost last, which messages name as the cause. */
  readonly lost: Int32Array;

  constructor({ fates, keys }: Side) {
    [this.fates, this.keys, this.rows] = [fates, keys, new RowsByKey(keys)];
    this.left = new Int32Array(keys.keys.size);
    this.lost = new Int32Array(keys.keys.size).fill(NO_ROW);
    for (let row = keys.numbers.length - 1; row >= 0; row--) {
      const key = keys.numbers[row];
      if (key !== NO_KEY && fates.at(row) === Fate.Kept) this.left[key]++;
      else if (key !== NO_KEY) this.lost[key] = row;
    }
  }
}

/**
 * Drops rows until every foreign key holds. First it drops orphans and childless parents, until there are none. Then it
 * drops all the parents that have lost only some children, at once, and starts again. Working in these rounds makes the
 * result independent of the order of the rows and the tables.
 */
export function cascade(given: readonly Link[]): void {
  const links = given.map(({ relation, parent, child }, index) => ({
    ...relation,
    index,
    parent: new CountedSide(parent),
    child: new CountedSide(child),
    /** The key values that have lost their first child in this round. */
    touched: [] as number[],
  }));
  type Counted = (typeof links)[number];
  // The dropped rows whose loss is still to be followed, each after the index of its table. There may be millions.
  const tables = [...new Set(given.flatMap(({ parent, child }) => [parent.fates, child.fates]))];
  let [waiting, end] = [new Int32Array(0), 0];
  const follow = (fates: Fates, row: number) => {
    waiting = withRoom(waiting, end + 1, NO_ROW);
    waiting[end++] = tables.indexOf(fates);
    waiting[end++] = row;
  };

  const dropAll = (link: Counted, key: number, fate: Fate) => {
    const [side, other] = fate === Fate.Orphan ? [link.child, link.parent] : [link.parent, link.child];
    if (side.left[key] === 0) return;
    for (const row of side.rows.of(key)) {
      if (side.fates.at(row) !== Fate.Kept) continue;
      side.fates.drop(row, fate, link.index, other.lost[key]);
      follow(side.fates, row);
    }
  };

  for (const link of links) {
    const { parent, child } = link;
    for (let key = 0; key < parent.left.length; key++) {
      if (parent.left[key] === 0) dropAll(link, key, Fate.Orphan);
      else if (child.left[key] === 0 && link.parentRequiresChild) dropAll(link, key, Fate.Childless);
      if (link.trackPartialLoss && child.left[key] < child.rows.count(key)) link.touched.push(key);
    }
    // No child can refer to a parent whose own key has a null part.
    for (let row = 0; link.parentRequiresChild && row < parent.keys.numbers.length; row++) {
      if (parent.keys.at(row) !== NO_KEY || parent.fates.at(row) !== Fate.Kept) continue;
      parent.fates.drop(row, Fate.Childless, link.index, NO_ROW);
      follow(parent.fates, row);
    }
  }

  do {
    while (end > 0) {
      const row = waiting[--end];
      const fates = tables[waiting[--end]];
      for (const link of links) {
        for (const side of [link.parent, link.child]) {
          const key = side.fates === fates ? side.keys.at(row) : NO_KEY;
          if (key === NO_KEY) continue;
          const wasWhole = side.left[key]-- === side.rows.count(key);
          side.lost[key] = row;
          if (side === link.child && wasWhole && link.trackPartialLoss) link.touched.push(key);
          if (side.left[key] > 0) continue;
          if (side === link.parent) dropAll(link, key, Fate.Orphan);
          else if (link.parentRequiresChild) dropAll(link, key, Fate.Childless);
        }
      }
    }
    for (const link of links)
      for (const key of link.touched.splice(0))
        if (link.child.left[key] > 0) dropAll(link, key, Fate.PartlyLost);
  } while (end > 0);
}
