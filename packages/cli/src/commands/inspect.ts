import type { Table } from 'apache-arrow';
import { fieldsOf, nameOfType } from '@rowmill/columns';
import { hasTag } from '@rowmill/columns/internal';
import { counted, withCommas, withoutQuery } from '@rowmill/core/advanced';
import type { RunResult } from '@rowmill/engine';
import { printMessages } from '../output/summary.js';
import {
  type Column,
  naturalWidth,
  rowLines,
  screenWidth,
  tableLines,
  textsIn,
  wrapped,
} from '../output/tables.js';
import { Terminal } from '../output/terminal.js';
import { describeCopy, type SourceArguments, TO_NOWHERE } from './copy.js';
import { withBuilder } from './execute.js';
import { ProfileSink, profileTables } from './profile.js';

const FIRST_ROWS = 5;

export function inspect(args: SourceArguments): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  const description = describeCopy({ ...args, ...TO_NOWHERE }, { on_error: 'log_and_continue' });
  return withBuilder(args, description, terminal, async (builder, document) => {
    const { result, profiles, exitCode } = await profileTables(builder, document, {
      args,
      description,
      terminal,
      rows: FIRST_ROWS,
    });
    const [[name, profile] = ['', new ProfileSink(0)]] = profiles;
    const format = description.readsFile
      ? (args.fromFormat ?? (await builder.registryFor(document)).formatOf(args.from)?.name)
      : undefined;
    printMessages(result, terminal);
    if (args.json) {
      const options = profile.explanation?.options ?? {};
      terminal.json(
        { ...result.toJSON(), format, options },
        { columns: columnsOf(profile), firstRows: tableJson(profile.rows).rows },
      );
    } else if (profile.ranges.length > 0)
      terminal.rows(report(description.readsFile ? withoutQuery(args.from) : name, format, profile, result));
    return exitCode;
  });
}

/** Returns a table's columns and rows for `--json`. Values are given as text, so that no JSON parser can round them. */
export function tableJson(table: Table) {
  const texts = textsIn(table);
  return {
    columns: fieldsOf(table.schema).map(({ name, type }) => ({ name, type: nameOfType(type) })),
    rows: Array.from({ length: table.numRows }, (_, row) => texts.map((column) => column[row])),
  };
}

export function columnsOf({ ranges, explanation }: ProfileSink) {
  return ranges.map(({ field, nulls, least = null, greatest = null }) => ({
    name: field.name,
    type: hasTag(field, 'json') ? 'json' : nameOfType(field.type),
    why: explanation?.reasons.get(field.name) ?? "the source's own type",
    nulls,
    min: least,
    max: greatest,
  }));
}

function report(
  name: string,
  format: string | undefined,
  profile: ProfileSink,
  { rows }: RunResult,
): string[] {
  const width = screenWidth();
  const columns = columnsOf(profile);
  const column = (heading: string, cell: (each: (typeof columns)[number]) => string): Column => ({
    heading: [heading],
    cells: columns.map(cell),
    isRightAligned: heading === 'nulls',
  });
  const names = column('column', (each) => each.name);
  const types = [column('type', ({ type }) => type), column('why', ({ why }) => why)];
  const ranges = [
    column('nulls', ({ nulls }) => withCommas(nulls)),
    column('min', ({ min }) => min ?? ''),
    column('max', ({ max }) => max ?? ''),
  ];
  const together = [names, ...types, ...ranges];
  const tables =
    naturalWidth(together) <= width
      ? [together]
      : [
          [names, ...types],
          [names, ...ranges],
        ];

  const bad = rows.rejected > 0 && `${withCommas(rows.rejected)} of them bad`;
  const facts = [format, counted(rows.read, 'row'), bad, counted(columns.length, 'column')]
    .filter(Boolean)
    .join(', ');
  const options = Object.entries(profile.explanation?.options ?? {}).map(
    ([key, value]) => `${key}=${JSON.stringify(value)}`,
  );
  return [
    ...wrapped([`${name}:`, facts], width),
    ...wrapped(options, width, '  '),
    ...tables.flatMap((each) => ['', ...tableLines(each, width)]),
    ...(profile.rows.numRows > 0 ? ['', ...rowLines(profile.rows, width)] : []),
  ];
}
