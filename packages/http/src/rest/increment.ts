import { quoted, type ReadContext, RowmillError } from '@rowmill/core';
import { cannotGoOn, withoutQuery, secondsIn } from '@rowmill/core/advanced';
import type { RestSettings } from '../options.js';
import { hashOf, paramsOf } from '../signatures.js';
import { type Params, urlWith } from './api.js';
import { type CursorValue, cursorValueOf, ONE, unitsIn } from './cursor-values.js';
import { exactly, stringifyExactly, textOf, valueAt } from './json-values.js';
import type { Page } from './page.js';

const FORMAT_VERSION = 1;
const DAY = 86_400n * ONE;
/** No clock on earth is further behind UTC than this. */
const WESTERNMOST = DAY / 2n;
const PER_SECOND = { s: 1n, ms: 1000n };
/** The start of the year 1, in seconds from 1970. */
const EARLIEST = -62_135_596_800n * ONE;

interface Saved {
  readonly version: number;
  /** A hash of everything that decides which rows the API gives. */
  readonly request: string;
  readonly value: string;
  /** Whether the value is a JSON number, and so is sent as one in a body. */
  readonly isNumber: boolean;
  /** If the sink appends: where the next run may start at the earliest, since older rows are not remembered. */
  readonly floor?: string;
}

/** Follows the cursor of one incremental run, from the saved value to the next one. */
export class Increment {
  readonly #request: string;
  readonly #saved?: CursorValue;
  /** The value that this run asks for the rows since. */
  readonly #since?: CursorValue;
  #nextSince?: CursorValue;
  #greatest?: CursorValue;
  /** The server's time before it looked for the first page's rows. */
  #started?: bigint;
  #hasRows = false;
  #hasOnlyNulls = false;

  constructor(
    readonly options: NonNullable<RestSettings['incremental']>,
    private readonly settings: RestSettings,
    private readonly context: ReadContext,
  ) {
    const url = urlWith(settings);
    const { paginate, body = null, records } = settings;
    const steering = [options.param, 'param' in paginate && paginate.size_param];
    const query = paramsOf(url).naming.filter(([name]) => !steering.includes(name));
    this.#request = hashOf([
      url.origin,
      url.pathname,
      query,
      stringifyExactly(body),
      records,
      options.cursor,
    ]);

    const saved = context.state?.cursor as Saved | undefined;
    const before = saved?.value ?? null;
    context.record?.({ cursor: { before, after: before } });
    if (!saved) return;
    if (saved.version > FORMAT_VERSION)
      throw cannotGoOn('STATE_INVALID', 'the saved cursor needs another release of Rowmill');
    if (saved.request !== this.#request && !(context.state?.hasMoved && saved.request)) {
      const why =
        'the cursor was saved for another url, query, body or key. If these are the same rows in a new place, run with --source-moved';
      throw cannotGoOn('SOURCE_CHANGED', why);
    }
    const valueOf = (text?: string) => cursorValueOf(text && saved.isNumber ? exactly(text) : text);
    this.#saved = valueOf(saved.value);
    this.#since = this.#saved && this.#startFrom(this.#saved, valueOf(saved.floor));
  }

  /** The parameter that asks for the rows since the last run, if there was one. */
  get params(): Params {
    return this.#since ? { [this.options.param]: this.#since.given } : {};
  }

  /** Whether the next run starts so far after this value that it can't be given the row again. Call it after `finish`. */
  isPassed(text: string): boolean {
    return this.#isBehind(cursorValueOf(text), this.#nextSince);
  }

  see({ rows, headers, latency, request }: Page): void {
    const { cursor } = this.options;
    // The header is rounded down to a second, and the rows of that second may be still to come.
    const date = Date.parse(headers.date ?? '') || Date.now();
    this.#started ??= BigInt(Math.floor(date / 1000) - 1 - Math.floor(latency / 1000)) * ONE;
    const inParent = this.settings.parent_fields?.[cursor];
    for (const [row, parent] of rows) {
      const given = typeof inParent === 'string' ? valueAt(parent, inParent) : valueAt(row, cursor);
      this.#hasOnlyNulls = (this.#hasOnlyNulls || !this.#hasRows) && given === null;
      this.#hasRows = true;
      // A value that can't be read is left to the rules. It can only keep the cursor back.
      const value = cursorValueOf(given);
      if (!value) continue;
      const other = this.#greatest ?? this.#saved ?? value;
      if ((other.kind === 'number') !== (value.kind === 'number')) {
        const message = `the cursor ${quoted(cursor)} has both numbers and times, which can't be compared`;
        throw new RowmillError('DTYPE_MISMATCH', message, { file: request.name });
      }
      if (this.context.state?.versions && this.#isBehind(value, this.#since)) {
        const message = `this page has a row from before the cursor, which may have been appended already. Check that the server knows the param ${quoted(this.options.param)}, or use mode: upsert.`;
        throw new RowmillError('READ_FAILED', message, { file: request.name });
      }
      if (!this.#greatest || value.units > this.#greatest.units) this.#greatest = value;
    }
  }

  /** Sets the next run's cursor, once every page has been seen. The engine saves it only if this run succeeds. */
  finish(): void {
    const { cursor } = this.options;
    const [saved, greatest] = [this.#saved, this.#greatest];
    if (this.#hasRows && !greatest && !saved && !this.#hasOnlyNulls) {
      const message = `no row has a number, or a date or time in ISO 8601, at the cursor ${quoted(cursor)}. Check incremental.`;
      throw new RowmillError('COLUMN_NOT_FOUND', message, { file: withoutQuery(this.settings.url) });
    }
    const capped = greatest && this.#capped(greatest);
    const next = saved && (!capped || capped.units < saved.units) ? saved : capped;
    this.#nextSince = next && this.#startFrom(next, this.#since);
    const value = textOf(next?.given);
    this.context.record?.({ cursor: { before: textOf(saved?.given) ?? null, after: value ?? null } });
    if (value === undefined) return;
    const stored: Saved = {
      version: FORMAT_VERSION,
      request: this.#request,
      value,
      isNumber: value !== next?.given,
      floor: this.context.state?.versions && textOf(this.#nextSince?.given),
    };
    this.context.record?.({ cursor: { before: textOf(saved?.given) ?? null, after: value } });
    this.context.state?.setCursor(stored, `${cursor} from ${value}`);
  }

  /** Holds a time back to the start of the run, since a row may have changed on a page that was fetched already. */
  #capped(value: CursorValue): CursorValue | undefined {
    const started = this.#started ?? 0n;
    const { unit } = this.options;
    let latest: bigint | undefined = value.kind === 'time' ? started : started - WESTERNMOST;
    if (value.kind === 'number') {
      // A number just past the clock is taken for a Unix time. If it is none, some rows are only read again.
      const isNow = (scale: bigint) => value.units > started * scale && value.units < (started + DAY) * scale;
      const scale = unit ? PER_SECOND[unit] : [1n, 1000n, 10n ** 6n, ONE].find(isNow);
      latest = scale && started * scale;
    }
    return latest === undefined || value.units <= latest ? value : cursorValueOf(value.spell(latest));
  }

  /** Gives where a run starts from a saved value. Into an append, that is never before where an earlier one did. */
  #startFrom(saved: CursorValue, floor?: CursorValue): CursorValue | undefined {
    const units = saved.units - this.#lookbackFrom(saved);
    const least = saved.kind !== 'number' ? EARLIEST + DAY : saved.units < 0n ? units : 0n;
    const start = units === saved.units ? saved : cursorValueOf(saved.spell(units > least ? units : least));
    return this.context.state?.versions && floor && start && floor.units > start.units ? floor : start;
  }

  /** A server may round the time that it is sent down to a day, or take it in another zone, so that much is allowed for. */
  #isBehind(value?: CursorValue, since?: CursorValue): boolean {
    const { unit } = this.options;
    const margin = since?.kind === 'number' ? (unit ? DAY * PER_SECOND[unit] : 0n) : DAY;
    return value !== undefined && since !== undefined && value.units < since.units - margin;
  }

  #lookbackFrom({ kind }: CursorValue): bigint {
    const { lookback = 0, unit } = this.options;
    const refuse = (message: string) => new RowmillError('CONFIG_INVALID', message);
    if (kind !== 'number' && unit)
      throw refuse("incremental's unit is for a number, but the cursor is a time");
    if (kind !== 'number' || typeof lookback === 'number') return unitsIn(secondsIn(lookback));
    if (unit) return unitsIn(secondsIn(lookback)) * PER_SECOND[unit];
    throw refuse('lookback is a time, but the cursor is a number. Give a number, or set unit to s or ms.');
  }
}
