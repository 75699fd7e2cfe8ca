// The parts that a workbook needs beside its sheets, as ECMA-376 lays them out.
import { DECLARATION, escaped, SPREADSHEET } from './xml.js';

const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
/** The ids below this are the built-in number formats. */
const FIRST_FORMAT = 164;

/** Stands among the number formats for text on a red ground, which marks a bad cell. */
export const MARKED_TEXT = 'marked';

/** Gives the path of a sheet, counting from 1. */
export function sheetPart(number: number): string {
  return `xl/worksheets/sheet${number}.xml`;
}

/** Gives each part's path and XML. The style with the index 1 has the first of the number formats, and so on. */
export function packageParts(sheets: readonly string[], formats: readonly string[]): [string, string][] {
  const paths = sheets.map((_, at) => sheetPart(at + 1));
  const listed = sheets.map(
    (name, at) => `<sheet name="${escaped(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  const parts: [string, string][] = [
    ['xl/styles.xml', styles(formats)],
    [
      'xl/workbook.xml',
      `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>${listed.join('')}</sheets></workbook>`,
    ],
    [
      'xl/_rels/workbook.xml.rels',
      relations([...paths.map((path) => ['worksheet', path.slice('xl/'.length)]), ['styles', 'styles.xml']]),
    ],
    ['_rels/.rels', relations([['officeDocument', 'xl/workbook.xml']])],
    ['[Content_Types].xml', contentTypes(paths)],
  ];
  return parts.map(([path, xml]) => [path, DECLARATION + xml]);
}

function relations(targets: readonly string[][]): string {
  const listed = targets.map(
    ([type, target], at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${listed.join('')}</Relationships>`;
}

function contentTypes(sheets: readonly string[]): string {
  const override = (path: string, type: string) =>
    `<Override PartName="/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  return [
    `<Types xmlns="${PACKAGE}/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    override('xl/workbook.xml', 'sheet.main'),
    override('xl/styles.xml', 'styles'),
    ...sheets.map((path) => override(path, 'worksheet')),
    '</Types>',
  ].join('');
}

/** Excel reserves the first two fills, and calls a workbook without them damaged. */
function styles(formats: readonly string[]): string {
  const codes = formats.map(
    (code, at) =>
      `<numFmt numFmtId="${FIRST_FORMAT + at}" formatCode="${code === MARKED_TEXT ? '@' : escaped(code)}"/>`,
  );
  const plain = 'fontId="0" fillId="0" borderId="0"';
  const marked = 'fontId="0" fillId="2" borderId="0" applyFill="1"';
  return [
    `<styleSheet xmlns="${SPREADSHEET}">`,
    codes.length > 0 ? `<numFmts count="${codes.length}">${codes.join('')}</numFmts>` : '',
    '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>',
    '<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>',
    '<fill><patternFill patternType="solid"><fgColor rgb="FFFFC7CE"/></patternFill></fill></fills>',
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
    `<cellStyleXfs count="1"><xf numFmtId="0" ${plain}/></cellStyleXfs>`,
    `<cellXfs count="${formats.length + 1}"><xf numFmtId="0" ${plain} xfId="0"/>`,
    ...formats.map(
      (code, at) =>
        `<xf numFmtId="${FIRST_FORMAT + at}" ${code === MARKED_TEXT ? marked : plain} xfId="0" applyNumberFormat="1"/>`,
    ),
    '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join('');
}
