import { type ByteSource, ReaderError, type TabularReader } from '@rowmill/core';
import { isWebUrl } from '@rowmill/core/advanced';

/** How many of a file's first bytes `assertContent` needs. */
export const HEAD_BYTES = 2048;
/** How much of a zip's end to read, which is enough for the list of a workbook's parts. */
const TAIL_BYTES = 2 ** 18;
/** A JSON document that is larger than this is not looked into. */
const MOST_ERROR_BYTES = 2 ** 20;

const UNPACK = 'Unpack it first. Of compressed files, Rowmill reads only gzip and zip.';
const SAVE = 'Open it in a spreadsheet program, and save it as .xlsx or CSV.';
const EXPORT = 'Have the data exported as CSV, JSON or Parquet.';

/** What each kind of content is, and what to do with it. */
const CONTENTS = {
  parquet: 'a Parquet file. Set format to parquet, or name it .parquet.',
  xlsx: 'an Excel workbook. Set format to xlsx, or name it .xlsx.',
  xls: 'an Excel workbook in the old .xls format, or one with a password. Save it as .xlsx with no password.',
  xlsb: `an Excel binary workbook (.xlsb). ${SAVE}`,
  ods: `an OpenDocument spreadsheet (.ods). ${SAVE}`,
  spreadsheetMl: `an Excel 2003 XML spreadsheet (SpreadsheetML). ${SAVE}`,
  html: `an HTML page. If a download gave a sign-in or error page, fetch the file again. If it is a table, save it as .xlsx or CSV in a spreadsheet program.`,
  json: 'a JSON document. If it is an error that the server sent, check the URL and auth. If it is data, set format to json.',
  xml: `an XML document. ${EXPORT}`,
  pdf: `a PDF document. ${EXPORT}`,
  sqlite: 'a SQLite database. Read it as a database, not as a file.',
  avro: `an Avro file. ${EXPORT}`,
  arrow: 'an Arrow or Feather file. Set format to arrow, or name it .arrow.',
  zip: 'a zip archive. To read what it holds, name it .zip, and have @rowmill/zip installed.',
  tar: `a tar archive. ${UNPACK}`,
  '7z': `a 7z archive. ${UNPACK}`,
  rar: `a RAR archive. ${UNPACK}`,
  bzip2: `compressed with bzip2. ${UNPACK}`,
  xz: `compressed with xz. ${UNPACK}`,
  zstd: `compressed with zstd. ${UNPACK}`,
};
type Content = keyof typeof CONTENTS;

/**
 * The bytes that identify each kind of content, as Latin-1, and their offset. Each is long enough that no table's text
 * starts so.
 */
const SIGNATURES: [Content, offset: number, bytes: string][] = [
  ['parquet', 0, 'PAR1\x15'],
  ['xls', 0, '\xd0\xcf\x11\xe0'],
  ['ods', 30, 'mimetypeapplication/vnd.oasis.opendocument.spreadsheet'],
  ['zip', 0, 'PK\x03\x04'],
  ['zip', 0, 'PK\x05\x06'],
  ['pdf', 0, '%PDF-'],
  ['sqlite', 0, 'SQLite format 3\0'],
  ['avro', 0, 'Obj\x01'],
  ['arrow', 0, 'ARROW1\0\0'],
  ['arrow', 0, '\xff\xff\xff\xff'],
  ['tar', 257, 'ustar\x0000'],
  ['tar', 257, 'ustar  \0'],
  ['7z', 0, '7z\xbc\xaf\x27\x1c'],
  ['rar', 0, 'Rar!\x1a\x07'],
  ['bzip2', 4, '1AY&SY'],
  ['xz', 0, '\xfd7zXZ\0'],
  ['zstd', 0, '\x28\xb5\x2f\xfd'],
];

/** The starts of markup documents. A table's first cell may look like a tag, so a tag counts only if another follows it. */
const MARKUP: [Content, RegExp][] = [
  [
    'spreadsheetMl',
    /^<(\?xml|workbook).*(progid="Excel\.Sheet"|xmlns="urn:schemas-microsoft-com:office:spreadsheet")/is,
  ],
  ['html', /^(<(\?xml|!--)[^>]*>\s*)*<(!doctype html|html\s|(html|head|body|meta|table|link)\b[^>]*>\s*<)/i],
  ['html', /^(<div\b[^>]*>\s*<table|<(style|script)\b[^>]*>(?![,;\t|])|MIME-Version:.*multipart\/related)/is],
  ['xml', /^<\?xml\s/],
];

/**
 * Fails if a file is plainly of another kind than its reader's, and says what it is. A reader that doesn't say what it
 * reads may be a plugin's for just such files, and is left to judge.
 */
export async function assertContent(
  file: ByteSource,
  head: Uint8Array,
  reader: TabularReader,
): Promise<void> {
  if (reader.signature === undefined && !reader.splitRow) return;
  let content = contentOf(Buffer.from(head));
  if (content === 'zip') content = (await zipContent(file)) ?? (reader.signature === 'xlsx' ? 'xlsx' : 'zip');
  // A local file may be read as CSV on purpose, to get its lines as text.
  if (reader.signature && isWebUrl(file.name) && (await isJsonObject(file, head))) content = 'json';
  if (content !== undefined && content !== reader.signature)
    throw new ReaderError('MALFORMED_FILE', `this file is ${CONTENTS[content]}`, { file: file.name });
}

/** Chooses the reader for a file by its content. If none fits, it gives one that will say why. */
export async function readerFor(file: ByteSource, readers: readonly TabularReader[]): Promise<TabularReader> {
  const head = Buffer.from(await file.read(0, HEAD_BYTES));
  const content = contentOf(head);
  const signature = content === 'zip' ? 'xlsx' : content;
  const ofText = readers.filter(({ signature = 'csv' }) => signature === 'csv');
  return (
    readers.find((reader) => signature !== undefined && reader.signature === signature) ??
    ofText.find((reader) => reader.recognizes?.(asciiOf(head))) ??
    ofText.find((reader) => !reader.recognizes) ??
    ofText.at(0) ??
    readers[0]
  );
}

/** Without its byte order mark and its zero bytes, UTF-16 spells markup and JSON as ASCII does. */
function asciiOf(head: Buffer): string {
  return head
    .toString('latin1')
    .replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)|\0/g, '')
    .trimStart();
}

async function isJsonObject(file: ByteSource, head: Uint8Array): Promise<boolean> {
  const decoder = new TextDecoder();
  if (file.size > MOST_ERROR_BYTES || !/^\s*\{/.test(decoder.decode(head))) return false;
  const text = decoder.decode(await file.read(0, file.size));
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function contentOf(head: Buffer): Content | undefined {
  const bytes = head.toString('latin1');
  const signed = SIGNATURES.find(([, offset, signature]) => bytes.startsWith(signature, offset));
  if (signed) return signed[0];
  const text = asciiOf(head);
  return MARKUP.find(([, start]) => start.test(text))?.[0];
}

/**
 * Tells what kind of zip a file is, by the names in its central directory. It gives undefined if that is missing or too
 * long.
 */
async function zipContent(file: ByteSource): Promise<Content | undefined> {
  const tail = Buffer.from(await file.read(Math.max(file.size - TAIL_BYTES, 0), TAIL_BYTES));
  // The last record has 22 bytes or more, with the directory's size at byte 12.
  const end = tail.subarray(0, -18).lastIndexOf('PK\x05\x06', undefined, 'latin1');
  const start = end < 0 ? -1 : end - tail.readUInt32LE(end + 12);
  if (start < 0) return undefined;
  const names = tail.toString('latin1', start, end).toLowerCase();
  if (names.includes('xl/workbook.bin')) return 'xlsb';
  if (/workbook\.xml|_rels[\\/]\.rels/.test(names) && !/(word|ppt)\/_rels/.test(names)) return 'xlsx';
  return names.includes('content.xml') && names.includes('meta-inf/') ? 'ods' : 'zip';
}
