import { PROBLEMS_COLUMN, type Utf8File } from '@rowmill/columns/internal';
import { checkOptions } from '@rowmill/core/advanced';
import { csvReaderOptions, type ReaderSettings } from '../options.js';

const LONGEST_HEADER = 2 ** 16;
const HEADER = new RegExp(`^[^\\r\\n]*?(?:^|([,;\\t|]))"?${PROBLEMS_COLUMN}"?(?:([,;\\t|])|[\\r\\n]|$)`);

/**
 * Returns the settings to read a file with. A mended file is laid out as Rowmill or a spreadsheet wrote it, so only the
 * settings about its values still hold.
 */
export async function settingsFor(file: Utf8File, settings: ReaderSettings): Promise<ReaderSettings> {
  const head = Buffer.from(await file.read(0, LONGEST_HEADER));
  const at = head.indexOf(PROBLEMS_COLUMN);
  if (at < 0) return settings;
  // A line break inside a quoted name doesn't end the header.
  const before = head.toString('utf8', 0, Math.max(at - 1, 0)).replace(/"[^"]*"/g, '');
  const found = HEADER.exec(
    before + head.toString('utf8', Math.max(at - 1, 0), at + PROBLEMS_COLUMN.length + 2),
  );
  if (!found) return settings;
  const { encoding, nullValues, infer, decimalMark, dateOrder, trim } = settings;
  const delimiter = found.at(1) ?? found.at(2);
  const layout = { delimiter, skipRows: 0, spreadsheet: true };
  return checkOptions(csvReaderOptions, {
    encoding,
    nullValues,
    infer,
    decimalMark,
    dateOrder,
    trim,
    ...layout,
  });
}
