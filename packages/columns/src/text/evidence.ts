import type { Place } from '@rowmill/core';
import { cellText, type NullRules, type TextGrid } from './text-grid.js';
import { loadGrid, textKernel } from './text-kernel.js';

const CELL_KINDS = [
  'text',
  'empty',
  'nullWord',
  'code',
  'whole',
  'fraction',
  'nonFinite',
  'boolean',
  'date',
  'timestamp',
  'timestamptz',
] as const;
export type CellKind = (typeof CELL_KINDS)[number];

/** The cells of one kind in a column. */
export interface Sighting {
  readonly count: number;
  readonly first: Place & { readonly row: number };
  /** The start of the first one's text. */
  readonly sample: string;
}

/** All that a column's type depends on. It is plain data, and merges across chunks in any grouping. */
export interface ColumnEvidence {
  kinds: Partial<Record<CellKind, Sighting>>;
  /** Of its numbers: */
  fitInteger: boolean;
  fitFloat: boolean;
  wholeDigits: number;
  scale: number;
  /** Of its dates and times: */
  needNanoseconds: boolean;
  fitNanoseconds: boolean;
}

export function noEvidence(): ColumnEvidence {
  return {
    kinds: {},
    fitInteger: true,
    fitFloat: true,
    wholeDigits: 0,
    scale: 0,
    needNanoseconds: false,
    fitNanoseconds: true,
  };
}

const SAMPLE_BYTES = 256;
const FACTS = 6;

/** Looks at every cell of each column. `placeOf` is asked about the first of each kind. */
export function gatherEvidence(
  grid: TextGrid,
  rules: NullRules,
  placeOf: (index: number) => Sighting['first'],
): ColumnEvidence[] {
  loadGrid(grid, rules);
  const address = textKernel.reserve(4 * (FACTS + 2 * CELL_KINDS.length));
  const facts = textKernel.words(address, FACTS);
  const seen = textKernel.words(address + 4 * FACTS, 2 * CELL_KINDS.length);
  return Array.from({ length: grid.width }, (_, column) => {
    seen.fill(0);
    textKernel.call.gatherEvidence(column, address, address + 4 * FACTS);
    const kinds: ColumnEvidence['kinds'] = {};
    for (const [index, kind] of CELL_KINDS.entries()) {
      const [count, first] = [seen[2 * index], seen[2 * index + 1]];
      if (count > 0)
        kinds[kind] = {
          count,
          first: placeOf(first),
          sample: cellText(grid, first, column, SAMPLE_BYTES) ?? '',
        };
    }
    return {
      kinds,
      fitInteger: facts[0] === 1,
      fitFloat: facts[1] === 1,
      wholeDigits: facts[2],
      scale: facts[3],
      needNanoseconds: facts[4] === 1,
      fitNanoseconds: facts[5] === 1,
    };
  });
}

/** Adds what later rows showed. `move` turns their places into places in the whole input. */
export function addEvidence(
  evidence: ColumnEvidence,
  later: ColumnEvidence,
  move: (place: Sighting['first']) => Sighting['first'],
): void {
  for (const [kind, seen] of Object.entries(later.kinds) as [CellKind, Sighting][]) {
    const before = evidence.kinds[kind];
    evidence.kinds[kind] = before
      ? { ...before, count: before.count + seen.count }
      : { ...seen, first: move(seen.first) };
  }
  evidence.fitInteger &&= later.fitInteger;
  evidence.fitFloat &&= later.fitFloat;
  evidence.wholeDigits = Math.max(evidence.wholeDigits, later.wholeDigits);
  evidence.scale = Math.max(evidence.scale, later.scale);
  evidence.needNanoseconds ||= later.needNanoseconds;
  evidence.fitNanoseconds &&= later.fitNanoseconds;
}
