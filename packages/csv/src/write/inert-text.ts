import { type Data, Utf8 } from 'apache-arrow';
import { buildBytes, byteValuesOf, validityOf } from '@rowmill/columns';

const SPACE = 0x20;
const APOSTROPHE = 0x27;
/** What OWASP lists as starting a formula: `=`, `+`, `-`, `@`, tab, CR and LF. */
const STARTS_FORMULA = new Set(Buffer.from('=+-@\t\r\n'));
/** And the first four in full width, which some locales' spreadsheets take too. */
const FULL_WIDTH = [...'＝＋－＠'].map((sign) => Buffer.from(sign));

/** Puts an apostrophe before each value of a text column that a spreadsheet would run as a formula. */
export function inertText(text: Data): Data {
  const { bytes, offsets } = byteValuesOf(text);
  const isValid = validityOf(text);
  return buildBytes(new Utf8(), text.length, (row, out) => {
    if (!isValid(row)) return false;
    const end = offsets[row + 1];
    let at = offsets[row];
    while (at < end && bytes[at] === SPACE) at++;
    const isWide = bytes[at] === 0xef && FULL_WIDTH.some((sign) => sign.equals(bytes.subarray(at, at + 3)));
    if (at < end && (STARTS_FORMULA.has(bytes[at]) || isWide)) out.byte(APOSTROPHE);
    out.copy(bytes, offsets[row], end);
    return true;
  });
}
