import { REPEATED_HEADER } from '@rowmill/columns/internal';
import type { Problem } from '@rowmill/core';
import { counted } from '@rowmill/core/advanced';
import type { Dialect } from '../dialect.js';
import { Flaw } from '../split/rows.js';
import type { Layout } from './layout.js';

/** Describes why a record of this width is not a row of the table, and names the likeliest cause. */
export function badRow(
  flaw: Flaw,
  width: number,
  columns: number,
  { area, shape, mayHaveTitle }: Layout,
): Problem {
  if (flaw === Flaw.RepeatedHeader) return REPEATED_HEADER;
  if (flaw === Flaw.Malformed) return malformedRow(area.dialect);
  const advice = () => {
    if (flaw === Flaw.LastSeparator) return 'It has a trailing separator, which the header lacks. Remove it.';
    if (shape.width === 1)
      return 'If the header is a title, or the file has another separator, set skip_rows or delimiter.';
    if (mayHaveTitle)
      return 'Most rows differ from the header. If the header is really a title, set skip_rows.';
    if (width > shape.width) return 'Quote the values that hold a separator.';
    if (width >= columns) return 'It lacks the trailing separator that the header has. Set pad_short_rows.';
    return 'If the rest are empty, set pad_short_rows; if it is a footer, skip_footer.';
  };
  const message = `this row has ${counted(width, 'field')}, but the table has ${shape.width}. ${advice()}`;
  const hint = 'Give the row one value for each column, and put quotes around any that holds the separator.';
  return { code: 'RAGGED_ROW', message, hint };
}

export function malformedRow({ hasBackslashEscapes, quote }: Dialect): Problem {
  const message = hasBackslashEscapes
    ? `this row has a backslash before a letter or digit that no text dump escapes${quote ? ', or text after a closing quote' : ''}. Double the backslash.`
    : 'this row has text after a closing quote. Double the quotes inside a value, or set escape (such as \\) or quote (false) to what the file uses.';
  return {
    code: 'MALFORMED_FILE',
    message,
    hint: hasBackslashEscapes ? undefined : 'Double the quotes inside a value.',
  };
}
