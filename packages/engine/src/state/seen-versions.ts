// An overlapping source gives some rows again, and a sink that appends must get each version of a row once. So the
// state keeps the versions that a later run may be given, and those that come again are filtered out before the rules.
// A version that was rejected counts as having arrived, since the dead letter has it.
import { hash } from 'node:crypto';
import type { Schema, Table } from 'apache-arrow';
import { columnIndices, fieldsOf, piecesOf, take, textsOf, toText } from '@rowmill/columns';
import { indicesWhere, type Keys, matchName, range } from '@rowmill/columns/internal';
import { type Batch, quoted, RowmillError } from '@rowmill/core';
import { cannotGoOn, type Overlap, type Versions } from '@rowmill/core/advanced';
import type { TablePlan } from '../plan/plan.js';
import { fallbackKeyOf } from '../plan/version-key.js';
import type { LogRecord } from './format.js';
import { asDigests, DIGEST_BYTES, VersionSet } from './version-set.js';

const LABEL = 'versions';

/** The versions of one table's rows that have arrived, and that its source may give again. */
export class SeenVersions implements Versions {
  readonly horizons: readonly string[];
  readonly #set = new VersionSet();
  /** The versions with lower numbers are from earlier runs or attempts. */
  readonly #earlier: number;
  #unsaved: LogRecord[];
  #changed: number[] = [];
  #overlap?: Overlap;
  #isPassed?: (horizon: string) => boolean;

  /** @param keepsLog As for `OperatorState`. */
  constructor(
    private readonly table: TablePlan,
    records: readonly LogRecord[],
    keepsLog: boolean,
  ) {
    const own = records.filter(([label]) => label === LABEL);
    for (const [, body] of own) this.#set.addRecord(body);
    this.horizons = this.#set.horizons;
    this.#earlier = this.#set.size;
    this.#unsaved = keepsLog ? [] : own;
  }

  /** The source's cursor column, once it has marked a batch. */
  get cursor(): string | undefined {
    return this.#overlap?.cursor;
  }

  mark(overlap: Overlap): void {
    this.#overlap = overlap;
  }

  forget(isPassed: (horizon: string) => boolean): void {
    this.#isPassed = isPassed;
  }

  /** Splits some rows of the batch that was marked last into new versions and repeats, and remembers them. */
  split(batch: Batch): { fresh: Batch; repeats: Batch } {
    const [set, overlap] = [this.#set, this.#overlap];
    if (!overlap) throw new TypeError('a source with versions must mark each batch');
    const { origin, numRows, schema } = batch;
    const isRepeat = new Uint8Array(numRows);
    if (schema.fields.length > 0) {
      const columns = columnIndices(schema, [...this.#keyIn(schema, overlap), overlap.cursor]);
      const horizons = Array.from(isRepeat, (_, row) => overlap.horizonOf(origin?.sourceIndex(row) ?? row));
      // On a first load, most rows are neither looked up nor remembered.
      const rows =
        set.size > 0 ? range(0, numRows) : indicesWhere(numRows, (row) => horizons[row] !== undefined);
      const digests = digestsOf(take(batch, rows).table, columns);
      for (const [at, row] of rows.entries()) {
        const number = set.find(digests, at);
        if (number !== undefined) isRepeat[row] = Number(number < this.#earlier || overlap.repeats === true);
        if (number !== undefined || horizons[row] !== undefined)
          this.#changed.push(set.put(digests, at, horizons[row]));
      }
    }
    const where = (flag: number) =>
      take(
        batch,
        indicesWhere(numRows, (row) => isRepeat[row] === flag),
      );
    return { fresh: isRepeat.includes(1) ? where(0) : batch, repeats: where(1) };
  }

  /** Gives up the records that the log lacks. A finished run's log has one, with all that is still needed. */
  takeRecords(isFinished: boolean): LogRecord[] {
    const [unsaved, changed] = [this.#unsaved, this.#changed];
    [this.#unsaved, this.#changed] = [[], []];
    if (isFinished) return [[LABEL, this.#set.toRecord(undefined, this.#isPassed)]];
    return changed.length > 0 ? [...unsaved, [LABEL, this.#set.toRecord(changed)]] : unsaved;
  }

  #keyIn({ fields }: Schema, overlap: Overlap): readonly string[] {
    const declared = this.table.rules?.match(fields.map(({ name }) => name)) ?? [];
    const asRead = (name: string) =>
      (fields.find((_, at) => declared[at]?.name === name) ?? matchName(name, fields))?.name ?? name;
    const key = overlap.key?.length ? overlap.key : fallbackKeyOf(this.table)?.map(asRead);
    if (!key)
      throw new RowmillError(
        'CONFIG_INVALID',
        'incremental into an append needs a key, and the source has no primary key. Set key under incremental.',
      );
    const saved = this.#set.key;
    if (saved && this.#set.size > 0 && JSON.stringify(saved) !== JSON.stringify(key))
      throw cannotGoOn(
        'SOURCE_CHANGED',
        `the key has changed since the last run, when it was ${saved.map(quoted).join(', ')}`,
      );
    return (this.#set.key = key);
  }
}

/** Hashes each row's key and cursor as text. A key with a null identifies nothing, so that row's version is all its values. */
function digestsOf(table: Table, versioned: readonly number[]): Keys {
  const fields = fieldsOf(table.schema);
  const bytes = new Uint8Array(DIGEST_BYTES * table.numRows);
  const out = Buffer.from(bytes.buffer);
  for (const { first, length, columns } of piecesOf(table)) {
    const textsAt = (index: number) => textsOf(toText(fields[index], columns[index]));
    const own = versioned.map(textsAt);
    let all: (string | null)[][] | undefined;
    for (let row = 0; row < length; row++) {
      let values = own.map((texts) => texts[row]);
      if (values.slice(0, -1).includes(null))
        values = (all ??= [...fields.keys()].map(textsAt)).map((texts) => texts[row]);
      out.write(hash('sha256', JSON.stringify(values)), DIGEST_BYTES * (first + row), DIGEST_BYTES, 'hex');
    }
  }
  return asDigests(bytes);
}
