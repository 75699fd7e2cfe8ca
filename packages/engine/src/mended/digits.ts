// A spreadsheet that opens a CSV file takes `0151` and long ids for numbers, and saves them as `151` and `4.15555E+11`.

/** Returns whether a spreadsheet would change this text by reading it as a number. */
export function isFragile(text: string): boolean {
  return /^(?:[0+]\d{1,39}|\d{12,40})$/.test(text);
}

/** Returns whether a value is what a spreadsheet makes of these digits, rather than a person's correction. */
export function isMangled(value: string, digits: string): boolean {
  if (value === digits) return false;
  const shortened = /^\d(?:[.,](\d+))?E\+\d+$/i.exec(value);
  if (!shortened && !/^[1-9]\d*$|^0$/.test(value)) return false;
  const number = Number(value.replace(',', '.'));
  if (shortened) return Number(Number(digits).toPrecision((shortened.at(1)?.length ?? 0) + 1)) === number;
  const bare = String(BigInt(digits));
  // A spreadsheet keeps fifteen digits, and either cuts or rounds the rest.
  const isCut =
    /^\d{15}0+$/.test(value) &&
    value.length === bare.length &&
    Math.abs(Number(value.slice(0, 15)) - Number(bare.slice(0, 15))) <= 1;
  return value === bare || isCut;
}
