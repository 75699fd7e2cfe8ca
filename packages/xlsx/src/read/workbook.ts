import { posix } from 'node:path';
import type { ByteSource, Context } from '@rowmill/core';
import { type Attributes, parseElements, unescapeCell, unescapeXml } from '../package/xml.js';
import { damaged, Zip } from '../package/zip.js';
import type { DateSystem } from './cell-values.js';
import { type NumberFormat, numberFormat } from './number-formats.js';
import { SharedStrings } from './shared-strings.js';
import { awaitsCalculation } from './uncalculated.js';

export interface Sheet {
  readonly name: string;
  readonly part: string;
  readonly isHidden: boolean;
}

/** A workbook holds everything that is needed to read its sheets' cells. */
export interface Workbook {
  readonly zip: Zip;
  readonly sheets: readonly Sheet[];
  readonly dateSystem: DateSystem;
  /** The number formats, indexed by a cell's style. */
  readonly formats: readonly NumberFormat[];
  /**
   * Whether the workbook's formulas are still to be calculated, so that a formula's saved 0 is only a
   * placeholder.
   */
  readonly isUncalculated: boolean;
  readonly strings: SharedStrings;
}

interface Relation {
  readonly id?: string;
  readonly type: string;
  readonly part: string;
}

export async function openWorkbook(input: ByteSource, context: Context): Promise<Workbook> {
  const zip = await Zip.open(input, context.limits);
  const read = (part: string, open: (name: string, attributes: Attributes) => void) =>
    parseElements(zip, part, open, context);
  const relationsOf = async (part: string) => {
    const { dir, base } = posix.parse(part);
    const found: Relation[] = [];
    await read(posix.join(dir, '_rels', `${base}.rels`), (name, { Id: id, Type = '', Target = '' }) => {
      if (name === 'Relationship')
        found.push({
          id,
          type: posix.basename(Type),
          part: posix.resolve('/', dir, unescapeXml(Target)).slice(1),
        });
    });
    return found;
  };

  const main = (await relationsOf('')).find(({ type }) => type === 'officeDocument')?.part;
  if (main === undefined) throw damaged(input.name);
  const relations = await relationsOf(main);
  const worksheets = new Map(
    relations.filter(({ type }) => type === 'worksheet').map(({ id, part }) => [id, part]),
  );
  const sheets: Sheet[] = [];
  let dateSystem: DateSystem = '1900';
  let isUncalculated = false;
  await read(main, (name, attributes) => {
    if (name === 'calcPr') isUncalculated = awaitsCalculation(attributes);
    if (name === 'fileVersion' && attributes.appName === 'Calc') dateSystem = '1900 without the leap day';
    if (name === 'workbookPr' && ['1', 'true'].includes(attributes.date1904 ?? '')) dateSystem = '1904';
    const part = worksheets.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
    if (name === 'sheet' && part !== undefined)
      sheets.push({
        name: unescapeCell(unescapeXml(attributes.name ?? '')),
        part,
        isHidden: /hidden/i.test(attributes.state ?? ''),
      });
  });
  if (sheets.length === 0) throw damaged(input.name);

  const formats: NumberFormat[] = [];
  const defined = new Map<number, NumberFormat>();
  const strings = new SharedStrings();
  const partOf = (wanted: string) => relations.find(({ type }) => type === wanted)?.part;
  const [stylesPart, stringsPart] = [partOf('styles'), partOf('sharedStrings')];
  let list = '';
  if (stylesPart !== undefined) {
    await read(stylesPart, (name, { numFmtId = '0', formatCode = '' }) => {
      const id = Number(numFmtId);
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) list = name;
      if (name === 'numFmt' && list === 'numFmts')
        defined.set(id, numberFormat(id, unescapeXml(formatCode).slice(0, 255)));
      if (name === 'xf' && list === 'cellXfs') formats.push(defined.get(id) ?? numberFormat(id));
    });
  }
  if (stringsPart !== undefined) await strings.load(zip, stringsPart, context);
  return { zip, sheets, dateSystem, formats, isUncalculated, strings };
}
