import type { DialectSession } from '../dialect.js';
import type { DatabaseError } from '../failures.js';
import { refusalOf } from '../sink/savepoint.js';
import type { ForeignKey, StructureDialect } from './contract.js';
import { type CopiedTable, idOf } from './copied-table.js';
import { refuseOrphans } from './orphans.js';
import { readTableOf } from './read-originals.js';
import type { Survey } from './survey.js';

/** Lets rows in before their parents, and makes sure before the commit that none is left without one. */
export class KeyChecks {
  readonly #byId: ReadonlyMap<string, CopiedTable>;
  readonly #deferred: readonly ForeignKey[];
  /** The tables whose rows are loaded while the database doesn't check them. */
  readonly #unchecked = new Set<string>();
  #areKeysOff = false;
  #isSuspended = false;
  #checkDeferred?: (key: ForeignKey) => Promise<void>;

  constructor(
    private readonly session: DialectSession,
    private readonly dialect: StructureDialect<DialectSession>,
    private readonly survey: Survey,
  ) {
    this.#byId = new Map(survey.tables.map((table) => [idOf(table.location), table]));
    // Each commit would publish rows that nobody has checked.
    this.#deferred = survey.commitsBatches ? [] : survey.deferred;
    // A parent's absent rows may be removed before those of its child.
    for (const { table, parent } of this.#deferred) this.#unchecked.add(idOf(table)).add(idOf(parent));
  }

  /** Where keys are declared with their tables, turns them off if a parent table or its rows come after a commit. */
  async open(): Promise<void> {
    const { circular, commitsBatches } = this.survey;
    const isNeeded = circular.some(
      ({ child, parent }) => commitsBatches || (child !== parent && !parent.location.exists),
    );
    if (!isNeeded || !this.dialect.disableKeys) return;
    await this.dialect.disableKeys(this.session);
    this.#areKeysOff = true;
  }

  /** Has a table that has been given foreign keys loaded without their checks. */
  leaveUnchecked(table: CopiedTable): void {
    if (!this.survey.commitsBatches) this.#unchecked.add(idOf(table.location));
  }

  /** It must be called in the transaction, before each write to a table and before any old row is deleted. */
  async beforeRows(table: CopiedTable | undefined): Promise<void> {
    const { session, dialect } = this;
    if (dialect.deferKeys && this.#deferred.length > 0)
      this.#checkDeferred ??= await dialect.deferKeys(session, this.#deferred, (key) => this.#mayDrop(key));
    // The old rows of all the tables are deleted in the first one's turn, and only MySQL does that unchecked anyway.
    const isForAll = this.#deferred.length > 0 && dialect.disableKeys !== undefined;
    await this.#suspend(isForAll || (table !== undefined && this.#unchecked.has(idOf(table.location))));
  }

  /** Fails with `FK_VIOLATION` if the rows that were let in have left an orphan. */
  async verify(): Promise<void> {
    const { session, dialect } = this;
    const check = this.#checkDeferred;
    for (const key of check ? this.#deferred : []) await this.blaming(key, async () => check?.(key));
    if (!dialect.suspendChecks) return;
    await this.#suspend(false);
    const ids = new Set(this.#areKeysOff ? this.#byId.keys() : this.#unchecked);
    for (const schema of new Set(
      Array.from(ids, (id) => (this.#byId.get(id) as CopiedTable).location.schema),
    )) {
      for (const key of await dialect.foreignKeys(session, schema)) {
        const isAffected = ids.has(idOf(key.table)) || ids.has(idOf(key.parent));
        if (isAffected) await this.refuseOrphans(key);
      }
    }
  }

  async refuseOrphans(key: ForeignKey): Promise<void> {
    const table = (this.#byId.get(idOf(key.table)) ?? this.#byId.get(idOf(key.parent)))?.surveyed.name;
    await refuseOrphans(this.session, key, { table, lock: this.dialect.shareLock });
  }

  /** Runs some work in which the database checks a key, and words its refusal as Rowmill's own check would. */
  async blaming(key: ForeignKey, work: () => Promise<void>): Promise<void> {
    const isOrphan = ({ reason }: DatabaseError) => reason === 'foreignKey';
    const refusal = await refusalOf(this.session, work, isOrphan);
    if (!refusal) return;
    // The database may have meant another key that was deferred.
    for (const each of new Set([key, ...this.#deferred])) await this.refuseOrphans(each);
    throw refusal;
  }

  async #suspend(isSuspended: boolean): Promise<void> {
    if (isSuspended === this.#isSuspended) return;
    await this.dialect.suspendChecks?.(this.session, isSuspended);
    this.#isSuspended = isSuspended;
  }

  /** Dropping a key locks its tables, so a source of this very run that read one would wait for ever. */
  #mayDrop({ table, parent }: ForeignKey): boolean {
    const isRead = this.survey.tables.map(readTableOf).some((read) => {
      const isIt = ({ schema, name }: ForeignKey['table']) =>
        read?.table.name === name &&
        read.table.schema === this.#byId.get(idOf({ schema, name }))?.target.table.schema;
      return read?.database.knex === this.session.knex && (isIt(table) || isIt(parent));
    });
    return (
      !isRead && (idOf(table) !== idOf(parent) || this.#byId.get(idOf(table))?.target.constraints === true)
    );
  }
}
