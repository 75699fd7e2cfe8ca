// Finds the rows that the server refuses, in one round trip. A block of PL/pgSQL tries them a few at a time, and each
// row of a refused few alone, and then takes it all back. Halving from the client takes a dozen loads for each bad row.

import type { Client } from 'pg';
import type { LoadPlan, RefusedRow, RowSet } from '../contract/loading.js';
import { type DialectSession, quoteAll } from '../dialect.js';
import type { DriverError } from '../failures.js';
import { sameColumns, temporaryName } from '../sink/modes/temporary.js';
import { copyInto } from './copy-rows.js';
import { quote } from './quote.js';

const DIALECT = { quote };
const ROWS_AT_ONCE = 16;
/** The classes of error that are about a row. Any other ends the rehearsal. */
const ABOUT_A_ROW =
  'data_exception or integrity_constraint_violation or with_check_option_violation or plpgsql_error';

/** @param statementsFor Gives the statements that write some of the rows, which it gets as a query in brackets. */
export async function rehearse(
  session: DialectSession<Client>,
  { table, columns }: LoadPlan,
  sets: readonly RowSet[],
  statementsFor: (rows: string) => string[],
): Promise<RefusedRow[]> {
  const stage = temporaryName();
  await session.execute(
    `create temporary table ${stage} on commit drop as ${sameColumns(DIALECT, table, { columns })};
    alter table ${stage} add rowmill_row integer generated always as identity`,
  );
  const count = await copyInto(session, stage, columns, sets);
  const rows = `(select ${quoteAll(DIALECT, columns)} from ${stage} where rowmill_row between rowmill_first and rowmill_last)`;
  // Each statement is planned once, perhaps while the table is still empty, so it must be told to use the indexes.
  const block = `
    declare
      rowmill_first integer := 1; rowmill_last integer; rowmill_alone_until integer := 0;
      rowmill_column text; rowmill_constraint text; rowmill_detail text; rowmill_found json[] := '{}';
    begin
      begin
        set local enable_hashjoin = off; set local enable_mergejoin = off; set local enable_bitmapscan = off;
        set local enable_seqscan = off;        set local plan_cache_mode = force_generic_plan;
        while rowmill_first <= ${count} loop
          rowmill_last := case when rowmill_first <= rowmill_alone_until then rowmill_first else rowmill_first + ${ROWS_AT_ONCE - 1} end;
          begin
            ${statementsFor(rows).join('; ')};
            rowmill_first := rowmill_last + 1;
          exception when ${ABOUT_A_ROW} then
            if rowmill_last > rowmill_first then
              rowmill_alone_until := rowmill_last;
              continue;
            end if;
            get stacked diagnostics rowmill_column = column_name, rowmill_constraint = constraint_name, rowmill_detail = pg_exception_detail;
            rowmill_found := array_append(rowmill_found, json_strip_nulls(json_build_object(
              'row', rowmill_first, 'code', sqlstate, 'message', sqlerrm, 'detail', nullif(rowmill_detail, ''),
              'column', nullif(rowmill_column, ''), 'constraint', nullif(rowmill_constraint, ''))));
            rowmill_first := rowmill_first + 1;
          end;
        end loop;
        raise sqlstate 'RM000';
      exception when sqlstate 'RM000' then
        perform set_config('rowmill.refusals', to_json(rowmill_found)::text, true);
      end;
    end`;
  await session.execute(
    `create index on ${stage} (rowmill_row); do ${session.connection.escapeLiteral(block)}; drop table ${stage}`,
  );
  const [{ found }] = await session.rows<{ found: string }>(
    "select current_setting('rowmill.refusals') as found",
  );
  return (JSON.parse(found) as (DriverError & { row: number })[]).map(({ row, ...error }) => ({
    index: row - 1,
    error,
  }));
}
