import type { Field } from 'apache-arrow';
import type { DeclaredColumn } from '@rowmill/core/advanced';

/**
 * Amounts say how a declared column's numbers may be typed. Brackets always make a number negative. They are kept in
 * the field's metadata, which checkpoints and dead letters store.
 */
export interface Amounts extends Pick<DeclaredColumn, 'isPercent' | 'round'> {
  /** The one currency sign or code that the column's values may have. */
  readonly currency?: string;
}

/** What the kernel says of a cell that it lists: that it is no value of the type, was rounded, or has another currency. */
export const REMARKS = ['failed', 'rounded', 'otherCurrency'] as const;
export type Remark = (typeof REMARKS)[number];
/** A remark's index in `REMARKS` is kept in the bits of a row's or a column's number from this one on. */
export const REMARK_SHIFT = 29;

const KEY = 'rowmill.amounts';

/** Returns undefined for a field that takes only bare numbers. */
export function amountsOf(field: Field): Amounts | undefined {
  const text = field.metadata.get(KEY);
  return text === undefined ? undefined : (JSON.parse(text) as Amounts);
}

/** Returns a copy of a field that takes these amounts, or with undefined only bare numbers. */
export function withAmounts<Tagged extends Field>(field: Tagged, amounts: Amounts | undefined): Tagged {
  const metadata = new Map(field.metadata);
  if (amounts) {
    const { currency, isPercent, round } = amounts;
    metadata.set(KEY, JSON.stringify({ currency, isPercent, round }));
  } else if (!metadata.delete(KEY)) return field;
  return field.clone({ metadata }) as Tagged;
}

/** Returns the unit of text that the kernel has read as an amount. */
export function unitOf(amount: string): string {
  return amount.replace(/[\d\s.,'’()+−-]/g, '');
}

/** Returns a number without a remark's bits. */
export function withoutRemark(number: number): number {
  return number & (2 ** REMARK_SHIFT - 1);
}
