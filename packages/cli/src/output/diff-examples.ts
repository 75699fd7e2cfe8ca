import type { RowDifference, TableDiff } from '@rowmill/engine';
import { type Column, naturalWidth, tableLines } from './tables.js';

const NULL = '∅';
const INDENT = '  ';
const WIDEST_CELL = 32;
const MOST_COLUMNS = 60;
/** How much of two long texts is shown before the first character in which they differ. */
const LEAD = 8;

interface Line {
  readonly example: RowDifference;
  readonly side: 'a' | 'b';
}

/**
 * Lays out a table's examples, with a `*` before each cell that differs. Every cell starts with that mark or a space, so
 * that no value can pass for one. Changed columns that don't fit the width continue in another table below.
 */
export function exampleLines({ examples, key, columns }: TableDiff, width: number): string[] {
  const lines = examples.flatMap((example) =>
    (['a', 'b'] as const).filter((side) => example[side]).map((side): Line => ({ example, side })),
  );
  if (lines.length === 0) return [];
  const columnOf = (name: string): Column => ({
    heading: [` ${name}`],
    cells: lines.map((line) => cellOf(line, name)),
  });
  const labels = lines.map(
    ({ example: { kind, a }, side }) => `${(side === 'b' && a ? '' : kind).padEnd(8)}${side.toUpperCase()}`,
  );
  const start = [{ heading: [''], cells: labels }, ...key.map(columnOf)];
  const changed = new Set(examples.flatMap((example) => example.columns));
  const others = columns.compared.map(({ name }) => name).slice(key.length);
  const widthsOf = (some: readonly Column[]) =>
    some.map((column) => Math.min(naturalWidth([column]), WIDEST_CELL));
  const fits = (some: readonly Column[]) =>
    widthsOf(some).reduce((sum, each) => sum + each + INDENT.length, 0) <= width;

  const parts = [[...start]];
  const names = [
    ...others.filter((name) => changed.has(name)),
    ...others.filter((name) => !changed.has(name)),
  ];
  for (const name of names.slice(0, MOST_COLUMNS)) {
    const [last, column] = [parts[parts.length - 1], columnOf(name)];
    if (last.length === start.length || fits([...last, column])) last.push(column);
    else if (changed.has(name) || key.length === 0) parts.push([...start, column]);
    else break;
  }
  return parts.flatMap((part) => [
    '',
    ...tableLines(part, width - INDENT.length, widthsOf(part)).map((line) => INDENT + line),
  ]);
}

function cellOf({ example, side }: Line, name: string): string {
  const isChanged = example.columns.includes(name);
  const text = example[side]?.[name] ?? null;
  if (text === null) return (isChanged ? '*' : ' ') + NULL;
  const from = isChanged ? startOfInterest(text, example[side === 'a' ? 'b' : 'a']?.[name] ?? '') : 0;
  const shown = from > 0 ? `…${text.slice(from)}` : text;
  return (isChanged ? '*' : ' ') + (/^$|^[\s*"]|\s$|^∅$/.test(shown) ? `"${shown}"` : shown);
}

/** Where to start showing a text, so that its first difference from another is not cut off. */
function startOfInterest(text: string, other: string): number {
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  if (same < WIDEST_CELL / 2 || Math.max(text.length, other.length) < WIDEST_CELL - 3) return 0;
  const from = same - LEAD;
  return /[\udc00-\udfff]/.test(text[from]) ? from - 1 : from;
}
