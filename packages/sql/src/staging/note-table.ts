import type { TableName } from '../contract/queries.js';
import { despite } from '../failures.js';
import type { Session } from '../session.js';

/** A note is stored in parts of this size, which is well inside any server's limit on a packet. */
const PART_BYTES = 2 ** 19;

/** A staging's notes, as base64 in parts. Rows are only ever added, so workers never wait for each other. */
export class NoteTable {
  constructor(readonly table: TableName) {}

  create(session: Session): Promise<void> {
    const { longText = 'text' } = session.dialect;
    return session.createTable(
      this.table,
      `name varchar(100) not null, part integer not null, data ${longText} not null, primary key (name, part)`,
    );
  }

  /** Adds a note, which commits with the session's transaction. */
  async add(session: Session, name: string, bytes: Uint8Array): Promise<void> {
    for (let at = 0; at === 0 || at < bytes.length; at += PART_BYTES) {
      const data = Buffer.from(bytes.subarray(at, at + PART_BYTES)).toString('base64');
      await session.rows(
        `insert into ${session.nameOf(this.table)} (name, part, data) values (?, ${at / PART_BYTES}, ?)`,
        [name, data],
      );
    }
  }

  async read(session: Session, name: string): Promise<Uint8Array | undefined> {
    const sql = `select data from ${session.nameOf(this.table)} where name = ? order by part`;
    const parts = await session.rows<{ data: string }>(sql, [name]).catch(despite('noTable'));
    return parts?.length ? Buffer.concat(parts.map(({ data }) => Buffer.from(data, 'base64'))) : undefined;
  }

  async removeAll(session: Session, start: string): Promise<void> {
    await session
      .rows(`delete from ${session.nameOf(this.table)} where name like ?`, [`${start}%`])
      .catch(despite('noTable'));
  }
}
