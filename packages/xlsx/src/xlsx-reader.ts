import { DataType, Schema } from 'apache-arrow';
import { fieldsOf, tableOf } from '@rowmill/columns';
import {
  hasProblemsColumn,
  REPEATED_HEADER,
  type TableEvidence,
  TwoPassReader,
  withTag,
} from '@rowmill/columns/internal';
import { Batch, type ByteSource, type Context, Origin, type ReadContext } from '@rowmill/core';
import { checkOptions, type ListedTable, type Profile, type ReadPlan } from '@rowmill/core/advanced';
import { type ReaderSettings, type XlsxReaderOptions, xlsxReaderOptions } from './options.js';
import { columnsOf } from './read/block-columns.js';
import { BlockDecoder } from './read/block-decoder.js';
import { BlockOrigin, placesOf } from './read/block-origin.js';
import { namedSheet } from './read/choose-sheet.js';
import { LastSheet } from './read/last-sheet.js';
import { LastWorkbook } from './read/last-workbook.js';
import { listSheets } from './read/list-sheets.js';
import { settingsFor } from './read/mended-sheet.js';
import { repeatsIn } from './read/other-tables.js';
import { type Layout, profileTable } from './read/profile-table.js';
import { blocksOf } from './read/table-blocks.js';
import { openWorkbook, type Workbook } from './read/workbook.js';

/**
 * Reads one sheet of an Excel workbook as a stream, and infers each column's type from all its cells. The
 * workbook's shared strings are held in memory, and so are the cells of a sheet that takes up to 128 MiB.
 *
 * @example
 * const source = new FileSource('report.xlsx', storage, new XlsxReader({ sheet: 'Orders' }));
 */
export class XlsxReader extends TwoPassReader<Layout> {
  readonly signature = 'xlsx';
  readonly #settings: ReaderSettings;
  /** Opened workbooks are cached, so that the second pass needn't read the shared strings again. */
  readonly #workbooks = new WeakMap<ByteSource, Workbook>();

  constructor(options: XlsxReaderOptions = {}) {
    super();
    this.#settings = checkOptions(xlsxReaderOptions, options);
  }

  async profile(input: ByteSource, context: ReadContext): Promise<Profile<TableEvidence, Layout>> {
    const workbook = await this.#open(input, context);
    return profileTable(workbook, await settingsFor(workbook, this.#settings, context), context);
  }

  /** Lists the workbook's sheets, or only the one that the `sheet` option names. */
  async tables(input: ByteSource, context: Context): Promise<ListedTable[]> {
    const workbook = await openWorkbook(input, context);
    const { sheet } = this.#settings;
    if (sheet === undefined) return listSheets(workbook, workbook.sheets, context);
    return [{ name: namedSheet(workbook, sheet).name }];
  }

  protected async *decode(
    input: ByteSource,
    plan: ReadPlan<Layout>,
    context: ReadContext,
  ): AsyncGenerator<Batch> {
    const { area, left, kept } = plan.layout;
    const columnOf = (index: number) => left + (kept?.[index] ?? index);
    const declared = context.declared?.match(plan.schema.fields.map(({ name }) => name)) ?? [];
    const fields = fieldsOf(plan.schema).map((field, index) =>
      declared[index] && DataType.isUtf8(field.type) ? withTag(field, 'ownDates') : field,
    );
    const schema = new Schema(fields);
    const workbook = await this.#open(input, context);
    const table = {
      dateSystem: workbook.dateSystem,
      types: new Map(fields.flatMap(({ type }, index) => (declared[index] ? [[columnOf(index), type]] : []))),
      file: input.name,
      sheet: area.sheet.name,
      names: new Map(fields.map(({ name }, index) => [columnOf(index), name])),
      columns: new Map(fields.map(({ name }, index) => [declared[index]?.name ?? name, columnOf(index)])),
    };

    const extent = {
      skipFooter: hasProblemsColumn(schema) ? 0 : this.#settings.skipFooter,
      width: fields.length,
    };
    const onRead = (fraction: number) => context.progress({ phase: 'reading', fraction });
    const scan = (keepsSpaces: boolean) =>
      LastSheet.scanAgain(workbook, area.sheet, context, { onRead, keepsSpaces });
    let done = 0;
    for await (const block of blocksOf(scan, area, extent)) {
      const repeats = repeatsIn(block, area.header);
      const cells = columnsOf(block, repeats);
      const { columns, failures } = new BlockDecoder(block, this.#settings, workbook.dateSystem).decode(
        fields.map((field, index) => ({
          field,
          isDeclared: declared[index] !== undefined,
          own: cells.get(columnOf(index)),
        })),
      );
      const place = placesOf(table, block.data.lines, done);
      const origin = new Origin(context.keepsText ? new BlockOrigin(block, table, place) : { place });
      const batch = new Batch(tableOf(schema, [{ length: block.length, columns }]), { origin });
      for (const index of repeats) context.reject(batch, index, REPEATED_HEADER);
      for (const { index, problem } of failures) context.reject(batch, index, problem);
      yield batch;
      done += block.length;
    }
    if (done === 0) yield new Batch(tableOf(schema, []));
  }

  async #open(input: ByteSource, context: ReadContext): Promise<Workbook> {
    const workbook = this.#workbooks.get(input) ?? (await LastWorkbook.open(input, context));
    this.#workbooks.set(input, workbook);
    return workbook;
  }
}
