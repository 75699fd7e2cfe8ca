// LibreOffice is the other program: it saves what we read, and opens what we write.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { CsvReader } from '@rowmill/csv';
import { Pipeline, RecordSource } from '@rowmill/engine';
import { FileSink, LocalFileSystem } from '@rowmill/files';
import { XlsxReader, XlsxWriter } from '@rowmill/xlsx';
import { hasProgram } from '../../../test/report-left-out.js';
import { readWith, writeWith } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const withLibreOffice = hasProgram('soffice') ? test : test.skip;

function convert(to, ...files) {
  const options = { cwd: scratch.folder, stdio: 'ignore', env: { ...process.env, LC_ALL: 'C.UTF-8' } };
  execFileSync(
    'soffice',
    [`-env:UserInstallation=file://${scratch.at('profile')}`, '--headless', '--convert-to', to, ...files],
    options,
  );
}

const NAMESPACES = Object.entries({
  office: 'office',
  table: 'table',
  text: 'text',
  style: 'style',
  number: 'datastyle',
  fo: 'xsl-fo-compatible',
})
  .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
  .join(' ');
const text = (value) =>
  `<table:table-cell office:value-type="string"><text:p>${value}</text:p></table:table-cell>`;
const date = (value) =>
  `<table:table-cell table:style-name="day" office:value-type="date" office:date-value="${value}"/>`;
const formula = (value) => `<table:table-cell table:formula="of:=${value}"/>`;

const spreadsheet = (firstDay, rows) => `<?xml version="1.0"?>
<office:document ${NAMESPACES} xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:automatic-styles>
  <number:date-style style:name="dmy"><number:day/><number:text>.</number:text><number:month/><number:text>.</number:text><number:year/></number:date-style>
  <style:style style:name="day" style:family="table-cell" style:data-style-name="dmy"/>
  <style:style style:name="bold" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
</office:automatic-styles>
<office:body><office:spreadsheet>
  <table:calculation-settings><table:null-date table:date-value="${firstDay}"/></table:calculation-settings>
  <table:table table:name="Sales">${rows.map((cells) => `<table:table-row>${cells.join('')}</table:table-row>`).join('')}</table:table>
</office:spreadsheet></office:body></office:document>`;

withLibreOffice('its workbooks are read, in both date systems', async () => {
  const rows = [
    [text('Sales by day')],
    ['day', 'sum', 'note', 'at'].map(text),
    [
      date('2025-12-09'),
      formula('0.5+2'),
      text('a <text:span text:style-name="bold">b</text:span> 🐢'),
      formula('TIME(8;10;1)'),
    ],
    [date('1900-01-15'), formula('2^10'), formula('1/0'), formula('TIME(23;0;0)')],
    [date('1815-06-18'), formula('1/8'), formula('&quot;00&quot;&amp;7'), formula('TIME(0;0;0)')],
  ];
  scratch.write('1900.fods', spreadsheet('1899-12-30', rows));
  scratch.write('1904.fods', spreadsheet('1904-01-01', rows));
  convert('xlsx', '1900.fods', '1904.fods');
  for (const name of ['1900.xlsx', '1904.xlsx']) {
    expect((await readWith(new XlsxReader(), fs.readFileSync(scratch.at(name)))).rows).toEqual([
      ['2025-12-09', 2.5, 'a b 🐢', '08:10:01'],
      ['1900-01-15', 1024, '#DIV/0!', '23:00:00'],
      ['1815-06-18', 0.125, '007', '00:00:00'],
    ]);
  }
});

withLibreOffice('it opens ours, with typed cells and with text as text', async () => {
  const content =
    'id,n,ok,day,at,s\n9007199254740995,1.5,true,2025-12-09,2025-01-01 08:10:01,=1+1\n7,,false,1815-06-18,," <é>_x000D_"\n';
  scratch.write(
    'ours.xlsx',
    await writeWith(new XlsxWriter(), (await readWith(new CsvReader(), content)).table),
  );
  // Commas, quotes and UTF-8, with every text cell quoted.
  convert('csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true', 'ours.xlsx');
  expect(scratch.read('ours.csv').split('\n').slice(1)).toEqual([
    '"9007199254740995",1.5,TRUE,2025-12-09,2025-01-01 08:10:01,"=1+1"',
    '7,,FALSE,"1815-06-18",," <é>_x000D_"',
    '',
  ]);
});

withLibreOffice('it opens each sheet of a workbook that several tables wrote', async () => {
  const storage = new LocalFileSystem(scratch.folder);
  const sheetOf = (sheet, record) => ({
    source: new RecordSource([record]),
    sink: new FileSink('all.xlsx', storage, new XlsxWriter({ sheet })),
  });
  const tables = { a: sheetOf('R&D', { n: 1n, s: 'x' }), b: sheetOf('Second', { is: true }) };
  expect((await new Pipeline({ tables }).run()).isSuccess).toBe(true);
  // The last option asks for a file for each sheet.
  convert('csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1', 'all.xlsx');
  expect(['R&D', 'Second'].map((sheet) => scratch.read(`all-${sheet}.csv`))).toEqual([
    'n,s\n1,x\n',
    'is\nTRUE\n',
  ]);
});
