import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { chromium } from 'playwright-core';
import { commandIn } from '../../../test/support/command';
import { lines } from '../../../test/support/runs';
import { useScratch } from '../../../test/support/scratch';

const scratch = useScratch();
const rowmill = commandIn(scratch);
const executablePath = spawnSync('which', ['chromium'], { encoding: 'utf8' }).stdout?.trim();
const inBrowser = executablePath ? test : test.skip;

function report(csv, keys, command = 'run') {
  scratch.write('in.csv', csv);
  const ends = { source: { type: 'file', path: 'in.csv' }, sink: { type: 'file', path: 'out.csv' } };
  scratch.write('p.yaml', JSON.stringify({ version: 1, ...ends, ...keys }));
  return { status: rowmill(command, 'p.yaml', '--report', 'r.html').status, page: scratch.read('r.html') };
}

async function opened(look) {
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-background-networking', '--disable-component-update'],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 400, height: 800 } });
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(scratch.at('r.html')).href);
    await look(page);
    expect(requests).toHaveLength(1);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(400);
  } finally {
    await browser.close();
  }
}

inBrowser('it marks the offending cells, and shows markup as text', async () => {
  const bad = ['<img src=x>', '</td><script>document.title=1</script>', "' title='x"];
  report(`n,<b id=x>\n1,a\n${bad.map((text) => `${text},b\n`).join('')}2,<i>,c\n`, {
    columns: { n: 'integer' },
    dead_letter: 'bad.jsonl',
  });
  await opened(async (page) => {
    expect(await page.locator('mark').allTextContents()).toEqual([...bad, '2,<i>,c']);
    expect(await page.locator('img, script, #x, i').count()).toBe(0);
    expect((await page.locator('table').first().locator('td').allInnerTexts()).slice(0, 5)).toEqual([
      'in',
      '5',
      '1',
      '0',
      '4',
    ]);
    expect(
      (await page.locator('tr', { hasText: 'integer' }).last().locator('td').allInnerTexts()).slice(0, 5),
    ).toEqual(['n', 'integer', '4', '1', '1']);
  });
});

inBrowser('it shows relations, and the rows that a cascade dropped', async () => {
  fs.copyFileSync(new URL('../../../examples/shop/shop.xlsx', import.meta.url), scratch.at('shop.xlsx'));
  const yaml = fs.readFileSync(new URL('../../../examples/shop/pipeline.yaml', import.meta.url), 'utf8');
  scratch.write('p.yaml', yaml.replace(/^dead_letter.*/m, 'on_error: log_and_continue'));
  rowmill('check', 'p.yaml', '--report', 'r.html');
  await opened(async (page) => {
    expect(
      await page.locator('tr', { hasText: 'lines.order_id → orders.id' }).locator('td').allInnerTexts(),
    ).toEqual(['lines.order_id → orders.id', '4']);
    expect(await page.locator('mark').allTextContents()).toEqual(expect.arrayContaining(['POA', 'P3']));
  });
});

test('nothing of an omitted column is in it', () => {
  const rows = `n,Card Number,pin\nx,secret1,1\n1,secret2,secret3\n2,secret4,3,4\n3,secret2,5\n${lines(99, (n) => `${n},${n},${n}`)}`;
  const keys = {
    columns: { n: 'integer', pin: 'integer' },
    processors: [
      { type: 'rename_columns', mapping: { 'Card Number': 'c' } },
      { type: 'cast', columns: { c: 'integer' } },
    ],
    dead_letter: { path: 'bad.jsonl', omit: ['card_number', 'pin'] },
  };
  const { page } = report(rows, keys);
  expect(page).toMatch(/CONVERSION_FAILED[^]*RAGGED_ROW/);
  expect(page).not.toContain('secret');
});

test('a failed run and a check have one too, with the row that failed', () => {
  for (const command of ['run', 'check'])
    expect(report('n\n1\nPOA\n', { columns: { n: 'integer' } }, command)).toEqual({
      status: 4,
      page: expect.stringMatching(/<mark>.*POA/),
    });
  expect(rowmill('run', 'p.yaml', '--report', 'in.csv').status).toBe(2);
});

test('its size is bounded', () => {
  const names = Array.from({ length: 400 }, (_, at) => `c${at}${'n'.repeat(100)}`);
  const row = names.map(() => '<'.repeat(500)).join();
  const columns = Object.fromEntries(names.map((name) => [name, 'integer']));
  const { page } = report(`${names}\n${lines(8, () => row)}`, { columns, dead_letter: 'bad.jsonl' }, 'check');
  expect(page).toMatch(/Not shown: 35\d other kinds[^]*Not shown: 100 columns/);
  expect(page.length).toBeLessThan(2 * 2 ** 20);
});
