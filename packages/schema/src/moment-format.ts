const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** For each token of a date format: the part of the value that it gives, and the regular expression that it matches. */
const TOKENS: Record<string, [part: string, pattern: string] | undefined> = {
  yyyy: ['year', '\\d{4}'],
  yy: ['year', '\\d\\d'],
  MMMM: ['month', MONTHS.join('|')],
  MMM: ['month', MONTHS.map((name) => name.slice(0, 3)).join('|')],
  MM: ['month', '\\d\\d?'],
  M: ['month', '\\d\\d?'],
  dd: ['day', '\\d\\d?'],
  d: ['day', '\\d\\d?'],
  HH: ['hour', '\\d\\d?'],
  H: ['hour', '\\d\\d?'],
  hh: ['clock', '0?[1-9]|1[0-2]'],
  h: ['clock', '0?[1-9]|1[0-2]'],
  a: ['half', '[ap]m'],
  mm: ['minute', '\\d\\d'],
  ss: ['second', '\\d\\d'],
  S: ['fraction', '\\d{1,9}'],
  X: ['offset', 'Z|[+-]\\d\\d(?::?\\d\\d)?'],
};

/** Returns whether a format has `yy` outside quotes. */
export function hasTwoDigitYear(format: string): boolean {
  return /(?<!y)yy(?!y)/.test(format.replace(/'[^']*'/g, ' '));
}

/**
 * Compiles a date or time format, such as `dd/MM/yyyy`. The function that it returns rewrites text in that format as
 * ISO 8601, and returns undefined for other text.
 * @param firstYear The first of the hundred years that `yy` stands for.
 * @throws SyntaxError if the format is invalid, or doesn't spell a whole value of the type.
 */
export function momentFormat(
  format: string,
  type: string,
  firstYear = 0,
): (text: string) => string | undefined {
  const tokens = Array.from(format.matchAll(/'([^']*)'|([A-Za-z])\2*|./gs));
  const parts = new Set<string>();
  const source = tokens.map(([token, literal, letter], index) => {
    if (!letter || token === 'T')
      return ((literal as string | undefined) ?? token).replace(/[^\w\s]/g, '\\$&');
    const known = TOKENS[token] ?? TOKENS[/[SX]/.test(letter) ? letter : ''];
    if (!known || parts.has(known[0])) throw new SyntaxError('the format has an unknown or repeated part');
    parts.add(known[0]);
    // Numbers with no separator between them, as in `yyyyMMdd`, can only be told apart by a fixed width.
    const isPacked =
      known[1] === '\\d\\d?' &&
      [tokens[index - 1], tokens[index + 1]].some((next) => /^[yMdHhms]{1,2}$|yyyy/.test(next?.[0] ?? ''));
    return `(?<${known[0]}>${isPacked ? '\\d\\d' : known[1]})`;
  });

  const dateParts = ['year', 'month', 'day'].filter((part) => parts.has(part)).length;
  const hasTime = parts.has('hour') || parts.has('clock');
  const isWhole =
    /^(date|time|timestamp|timestamptz)$/.test(type) &&
    dateParts === (type === 'time' ? 0 : 3) &&
    (hasTime ? type !== 'date' : parts.size === dateParts && type !== 'time') &&
    parts.has('clock') === parts.has('half') &&
    parts.has('offset') === (type === 'timestamptz');
  if (!isWhole) throw new SyntaxError("the format doesn't suit the type");

  const pattern = new RegExp(`^${source.join('')}$`, 'i');
  const two = (value: string | number) => String(value).padStart(2, '0');
  return (text) => {
    const found = pattern.exec(text)?.groups;
    if (!found) return undefined;
    const {
      year = '',
      month = '',
      day,
      clock,
      half,
      minute = '00',
      second = '00',
      fraction = '0',
      offset = '',
    } = found;
    const named = MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
    const hour = clock ? (Number(clock) % 12) + (/p/i.test(half) ? 12 : 0) : found.hour;
    const fullYear = year.length === 2 ? firstYear + ((Number(year) - (firstYear % 100) + 100) % 100) : year;
    const date =
      dateParts > 0 ? [`${String(fullYear).padStart(4, '0')}-${two(named || month)}-${two(day)}`] : [];
    return [
      ...date,
      ...(hasTime ? [`${two(hour)}:${minute}:${second}.${fraction}${offset.toUpperCase()}`] : []),
    ].join('T');
  };
}
