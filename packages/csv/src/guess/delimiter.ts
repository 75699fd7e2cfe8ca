import { parse } from 'csv-parse/sync';
import { printable, ReaderError } from '@rowmill/core';
import { dialectOf } from '../dialect.js';
import type { ReaderSettings } from '../options.js';
import type { Utf8File } from '../read/utf8-blocks.js';
import { parserOptions } from '../split/split-with-library.js';

const CANDIDATES = [',', '\t', ';', '|'];
const SAMPLE_BYTES = 64 * 1024;
const SAMPLE_RECORDS = 100;

/** The separator that splits the first lines evenly. If two do, there is no telling, and it fails. */
export async function guessDelimiter(file: Utf8File, settings: ReaderSettings): Promise<string> {
  const sample = await readSample(file);
  const candidates = CANDIDATES.filter((mark) => mark !== settings.quote && mark !== settings.escape);
  const present = candidates.filter((mark) => sample.includes(mark));
  if (present.every((mark) => mark === candidates[0])) return candidates[0];

  const readings = present
    .map((delimiter) => ({ delimiter, evenness: evenness(widthsIn(sample, delimiter, settings)) }))
    .filter((reading) => reading.evenness > 0)
    .sort((a, b) => b.evenness - a.evenness);
  if (readings.length > 1 && readings[1].evenness === EVEN) {
    const [first, second] = readings.map(({ delimiter }) => `"${printable(delimiter)}"`);
    const message = `both ${first} and ${second} split the first lines evenly. Set delimiter to the one that is meant.`;
    throw new ReaderError('AMBIGUOUS_VALUE', message, { file: file.name, line: 1 });
  }
  return readings[0]?.delimiter ?? candidates[0];
}

async function readSample(file: Utf8File): Promise<Buffer> {
  for await (const block of file.blocks(SAMPLE_BYTES)) return Buffer.from(block);
  return Buffer.alloc(0);
}

/** The number of fields in each record, as far as the sample can be split at all. */
function widthsIn(sample: Buffer, delimiter: string, settings: ReaderSettings): number[] {
  const widths: number[] = [];
  const isCut = sample.length >= SAMPLE_BYTES / 2;
  try {
    parse(sample, {
      ...parserOptions(dialectOf(delimiter, settings)),
      skip_records_with_empty_values: true,
      to: SAMPLE_RECORDS,
      on_record: (record: string[], { bytes }) => {
        if (!isCut || bytes < sample.length || widths.length === 0) widths.push(record.length);
        return null;
      },
    });
  } catch {
    // The wrong separator, or the sample's end, leaves quotes that don't pair. What came before still counts.
  }
  return widths;
}

const EVEN = 2;

/** 0 if the separator is not this file's, and up to `EVEN` as more rows are as wide as the header. */
function evenness([header = 0, ...rows]: number[]): number {
  if (header < 2) return 0;
  if (rows.length === 0) return EVEN;
  return rows.some((width) => width > 1)
    ? 1 + rows.filter((width) => width === header).length / rows.length
    : 0;
}
