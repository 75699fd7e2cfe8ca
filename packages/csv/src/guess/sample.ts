import { cellText, countLines, nextLineStart, textAt, TOP_ROWS, type TopRow } from '@rowmill/columns';
import type { Dialect } from '../dialect.js';
import type { TextPlace } from '../read/split-in-order.js';
import { isBlank, type SplitLimits, widthOf } from '../split/records.js';
import { split } from '../split/split.js';

/** The first lines of a file, whole. */
export interface Sample {
  readonly bytes: Uint8Array;
  readonly start: TextPlace;
}

export interface SampledRow extends TopRow {
  readonly start: TextPlace;
}

const LONGEST_CELL = 200;

/** The sample's first rows that aren't blank, as one dialect splits them. */
export function sampleRows({ bytes, start }: Sample, dialect: Dialect, limits: SplitLimits): SampledRow[] {
  const rows: SampledRow[] = [];
  let [offset, line, followsBlank] = [0, start.line, false];
  while (offset < bytes.length && rows.length < TOP_ROWS) {
    const records = split(bytes.subarray(offset), dialect, { ...limits, records: TOP_ROWS });
    const startOf = (record: number) => ({
      offset: start.offset + offset + records.offset[record],
      line: line + records.line[record],
    });
    for (let record = 0; record < records.count; record++) {
      const grid = {
        bytes: records.text,
        spans: records.spans,
        rows: records.firstSpan,
        width: widthOf(records, record),
      };
      if (!isBlank(records, record)) {
        const cells = Array.from({ length: grid.width }, (_, column) =>
          cellText(grid, record, column, LONGEST_CELL),
        );
        rows.push({ cells, followsBlank, start: startOf(record) });
      }
      followsBlank = isBlank(records, record);
    }
    const [next, { fault }] = [offset + records.offset[records.count], records];
    // A title is free text, in which a quote needn't enclose a field.
    if (fault && fault.kind !== 'textAfterQuote') break;
    const end = fault ? nextLineStart(bytes, next) : next;
    if (fault)
      rows.push({ cells: [textAt(bytes, next, end).trim()], followsBlank, start: startOf(records.count) });
    followsBlank &&= !fault;
    line += records.line[records.count] + countLines(bytes, next, end);
    offset = end;
  }
  return rows;
}
