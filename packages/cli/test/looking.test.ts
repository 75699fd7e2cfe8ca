// inspect, init and preview.
import { describe, expect, test } from '@jest/globals';
import stringWidth from 'string-width';
import { commandIn } from '../../../test/support/command';
import { duckView } from '../../../test/support/duckdb';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const rowmill = commandIn(scratch);
const GERMAN = 'Umsatz\r\n\r\nid;amount;day\r\n1;1.234,50;04.03.2031\r\n2;;15.03.2031\r\n3;-7;01.01.2031\r\n';

describe('inspect', () => {
  test('gives the guesses, types, nulls and ranges as JSON', () => {
    scratch.write('in.csv', `${GERMAN}4\r\n`);
    expect(JSON.parse(rowmill('inspect', 'in.csv', '--json').stdout)).toMatchObject({
      status: 'success',
      format: 'csv',
      options: { delimiter: ';', skip_rows: 2, decimal_mark: ',', date_order: 'dmy' },
      rows: { read: 4, rejected: 1 },
      columns: [
        {},
        { name: 'amount', type: 'float', nulls: 1, min: '-7', max: '1234.5' },
        { min: '2031-01-01', why: 'all dates' },
      ],
      firstRows: [
        ['1', '1234.5', '2031-03-04'],
        ['2', null, '2031-03-15'],
        ['3', '-7', '2031-01-01'],
      ],
    });
  });

  test('fits 80 columns, lines up wide characters and escapes control characters', () => {
    scratch.write(
      'in.csv',
      `${'名前'.repeat(40)},"b\x1b[2J",n\n${'東京🐢'.repeat(50)},"x\ny\u202e",1\né,${'z'.repeat(500)},22\n`,
    );
    const output = rowmill('inspect', 'in.csv').stdout.trimEnd().split('\n');
    expect(Math.max(...output.map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
    expect(output.join('')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(new Set(output.slice(-5).map((line) => stringWidth(line))).size).toBe(1);
  });

  test('fails as a run would', () => {
    expect(rowmill('inspect', 'none.csv')).toMatchObject({
      status: 4,
      stdout: '',
      stderr: expect.stringContaining('FILE_NOT_FOUND'),
    });
  });
});

describe('init', () => {
  test.each([
    ['in.csv', GERMAN, []],
    [
      '${x} #1.csv',
      '2024,"a: ""b""\n#",ID,id,true,empty,__proto__,at,big\n1,x,1,2,05/06/2031,,3,2031-01-01 00:00:00.123456789,70000000000000000.03\n',
      [],
    ],
    [
      'in.json',
      '{"n":1,"rows":[{"l":[1],"j":{}}]}',
      ['--read', 'records=rows', '--read', 'parent_fields={ batch: n }'],
    ],
    ['in.tsv', 'a\tb\n-\t1\n', ['--read', 'null_values=-', '--read', 'header=false']],
  ])('on %s prints a file that does what copy does', async (name, content, options) => {
    scratch.write(name, content);
    expect(rowmill('copy', name, 'copied.parquet', ...options).status).toBe(0);
    scratch.write('p.yaml', rowmill('init', name, 'out.parquet', ...options).stdout);
    expect(scratch.list()).not.toContain('out.parquet');
    expect(rowmill('run', 'p.yaml').stderr).toContain('Done');
    expect(await duckView(scratch.at('out.parquet'))).toEqual(await duckView(scratch.at('copied.parquet')));
  });

  test('makes room for the bad rows and missing columns that it saw', () => {
    scratch.write('in/a.csv', 'a,b\n1,2\n3\n');
    scratch.write('in/b.csv', 'a\n4\n');
    scratch.write('p.yaml', rowmill('init', 'in/*.csv', 'sqlite:shop.db', '--table', 't').stdout);
    expect(JSON.parse(rowmill('run', 'p.yaml', '--json').stdout).rows).toMatchObject({
      written: 2,
      rejected: 1,
    });
  });

  test.each(['postgres://me:hunter2@localhost/shop', 'mysql://me@localhost/shop?password=hunter2'])(
    'leaves out %s',
    (url) => {
      scratch.write('in.csv', GERMAN);
      const { stdout, stderr } = rowmill('init', 'in.csv', url, '--table', 't');
      expect(stdout).toContain('connection_url_env: DATABASE_URL');
      expect(stdout + stderr).not.toContain('hunter2');
    },
  );
});

test('preview shows the first rows as the sink would get them, and touches nothing', () => {
  scratch.write('in.csv', `n\nx\n${lines(5000, (row) => row)}`);
  scratch.write(
    'p.yaml',
    `version: 1
source: { type: file, path: in.csv }
columns: { n: integer }
dead_letter: bad.jsonl
processors: [{ type: filter_rows, column: n, operator: ">", value: 100 }, { type: rename_columns, mapping: { n: id } }]
sink: { type: sql, connection_url_env: NOT_SET, table_name: t }`,
  );
  const { status, stdout, stderr } = rowmill('preview', 'p.yaml', '--limit', '2');
  expect([status, stdout.split(/\s+/).join(' ')]).toEqual([0, 'in: 2 rows id integer ─────── 101 102 ']);
  expect(stderr).toContain('in.csv:2: error CONVERSION_FAILED');
  expect(scratch.list()).toEqual(['in.csv', 'p.yaml']);
});
