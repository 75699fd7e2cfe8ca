// Each function gives one spelling for all the spellings of a value, and gives back as it is any text that spells none.

const NUMBER = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:e([+-]?\d{1,3}))?$/i;
const UUID = /^\{?([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})\}?$/i;
const ISO_INTERVAL =
  /^P(?=.)(?:(-?\d+)Y)?(?:(-?\d+)M)?(?:(-?\d+)D)?(?:T(?:(-?\d+)H)?(?:(-?\d+)M)?(?:(-?\d+)(?:\.(\d{1,9}))?S)?)?$/;
const POSTGRES_INTERVAL =
  /^(?=.)(?:([+-]?\d+) years? ?)?(?:([+-]?\d+) mons? ?)?(?:([+-]?\d+) days? ?)?(?:([+-]?)(\d+):(\d\d):(\d\d)(?:\.(\d{1,9}))?)?$/;
const LONGEST_INTERVAL = 100;

/** Spells a number with no exponent and no needless zeros. It only moves digits, so nothing is rounded. */
export function plainNumber(text: string): string {
  const [, sign, whole, fraction = '', exponent = '0'] = NUMBER.exec(text) ?? [];
  if (!whole) return text;
  const digits = whole + fraction;
  let [start, end] = [0, digits.length];
  while (digits[start] === '0') start++;
  while (digits[end - 1] === '0') end--;
  if (start >= end) return '0';
  const kept = digits.slice(start, end);
  const point = whole.length + Number(exponent) - start;
  if (point <= 0) return `${sign}0.${'0'.repeat(-point)}${kept}`;
  return (
    sign + (point >= kept.length ? kept.padEnd(point, '0') : `${kept.slice(0, point)}.${kept.slice(point)}`)
  );
}

export function unpadded(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ') end--;
  return text.slice(0, end);
}

export function plainUuid(text: string): string {
  return UUID.exec(text)?.slice(1).join('-').toLowerCase() ?? text;
}

/** Spells an interval in ISO 8601 as months, days and seconds, none of which is a fixed number of the next. */
export function plainInterval(text: string): string {
  const parts = text.length > LONGEST_INTERVAL ? undefined : partsOfInterval(text);
  if (!parts) return text;
  const [years, months, days, hours, minutes, seconds] = parts.slice(0, 6).map((part = '0') => BigInt(part));
  const fraction = BigInt((parts[6] ?? '').padEnd(9, '0')) * (parts[5]?.startsWith('-') ? -1n : 1n);
  const nanoseconds = ((hours * 60n + minutes) * 60n + seconds) * 10n ** 9n + fraction;
  return `P${12n * years + months}M${days}DT${plainNumber(`${nanoseconds}e-9`)}S`;
}

function partsOfInterval(text: string): (string | undefined)[] | undefined {
  const match = POSTGRES_INTERVAL.exec(text);
  if (!match) return ISO_INTERVAL.exec(text)?.slice(1);
  const clock = match.slice(5, 8).map((part) => part && match[4] + part);
  return [...match.slice(1, 4), ...clock, match[8]];
}
