import type { Data } from 'apache-arrow';
import { putTextColumns, type TextGrid } from '@rowmill/columns/text';
import { kernel } from './kernel.js';

/** These rows, each at most once, of some text columns as COPY and LOAD DATA take them. */
export function joinBulkText(columns: readonly Data[], rows: Uint32Array): Buffer {
  kernel.reset();
  const { address, textBytes } = putTextColumns(kernel, columns);
  const chosen = kernel.put(rows);
  const out = kernel.reserve(2 * textBytes + 3 * rows.length * columns.length);
  const end = kernel.call.joinRows(address, columns.length, chosen, rows.length, out);
  return Buffer.from(kernel.bytes(out, (end >>> 0) - out));
}

/** Splits whole messages from COPY. The grid is only good until this thread's next call. */
export function splitBulkText(lines: Uint8Array, width: number): TextGrid {
  kernel.reset();
  const text = kernel.put(lines);
  const spans = kernel.reserve(8 * lines.length);
  const fields = kernel.call.splitFields(text, lines.length, spans);
  const rows = new Int32Array(fields / width);
  for (let row = 0; row < rows.length; row++) rows[row] = 2 * width * row;
  return { bytes: kernel.bytes(text, lines.length), spans: kernel.words(spans, 2 * fields), rows, width };
}
