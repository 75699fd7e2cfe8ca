import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { Pipeline, RecordSource } from '@rowmill/engine';
import { FileSink, LocalFileSystem, StreamSource } from '@rowmill/files';
import { XlsxReader, XlsxWriter } from '@rowmill/xlsx';
import Database from 'better-sqlite3';
import { chromium } from 'playwright-core';
import { useScratch } from './support/scratch';

const example = (file) => fileURLToPath(new URL(`../examples/uploads/${file}`, import.meta.url));
const executablePath = spawnSync('which', ['chromium'], { encoding: 'utf8' }).stdout?.trim();
const inBrowser = executablePath ? test : test.skip;
const scratch = useScratch();
let server, north, south;

beforeEach(async () => {
  server = spawn(process.execPath, [example('server.js'), '0', scratch.at('c.db')], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  [north, south] = String(await once(server.stdout, 'data')).match(/http\S+/g);
});
afterEach(() => void server.kill());

const post = (link, body) => fetch(`${link}contacts`, { method: 'POST', body });

function saved() {
  const db = new Database(scratch.at('c.db'));
  const rows = db
    .prepare(`select concat_ws(' ', tenant, email, joined, plan, balance) from contacts order by 1`)
    .pluck()
    .all();
  db.close();
  return [...rows];
}

inBrowser('a customer drops a file, sees its problems, and sends the mended rows back', async () => {
  await post(south, 'name,email,joined\nOther,billing@example.com,\n');
  const args = ['--disable-background-networking', '--disable-component-update'];
  const browser = await chromium.launch({ executablePath, args });
  try {
    const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
    await page.goto(north);
    await page.getByText('has 0 contacts').waitFor();
    const drop = async (name, text) => {
      const dataTransfer = await page.evaluateHandle(
        `{ const data = new DataTransfer(); data.items.add(new File([${JSON.stringify(text)}], ${JSON.stringify(name)})); data }`,
      );
      await page.dispatchEvent('#drop', 'drop', { dataTransfer });
    };
    await drop('contacts.csv', fs.readFileSync(example('contacts.csv'), 'utf8'));
    await page.getByText('2 rows saved, 3 to fix').waitFor();
    expect((await page.locator('#problems td:nth-child(3)').allTextContents()).sort()).toEqual([
      '31/02/2026',
      'depot@example.com',
      'gold',
      'support.example.com',
    ]);
    if (process.env.PICTURE) await page.screenshot({ path: process.env.PICTURE, fullPage: true });

    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#fix a')]);
    const source = new StreamSource(fs.readFileSync(await download.path()), new XlsxReader());
    const rows = [];
    for await (const row of new Pipeline({ source }).rows()) rows.push(row);
    Object.assign(rows[0], { 'E-Mail Address': 'support@example.com', Joined: '28/02/2026' });
    rows[1].Plan = 'team';
    rows[2]['E-Mail Address'] = 'night@example.com';
    const sink = new FileSink(scratch.at('fixed.xlsx'), new LocalFileSystem(), new XlsxWriter());
    await new Pipeline({ source: new RecordSource(rows), sink }).run();
    await page.setInputFiles('input', scratch.at('fixed.xlsx'));
    await page.getByText('3 rows saved, none to fix').waitFor();
    expect(saved()).toEqual([
      'north billing@example.com 2026-04-15 team -12',
      'north depot@example.com 2026-04-03 team 1234.5',
      'north night@example.com 2026-04-21 team 5',
      'north sales@example.com 2026-04-20 free 80',
      'north support@example.com 2026-02-28 free 0',
      'south billing@example.com free',
    ]);

    await page.setViewportSize({ width: 390, height: 800 });
    await drop('<img src=x>.csv', 'name,email,joined\n<img src=x>,a@b,\nx,<img src=y>,\n');
    await page.getByText('<img src=x>.csv: 1 row saved, 1 to fix').waitFor();
    expect(await page.locator('#problems').textContent()).toContain('<img src=y>');
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(390);
  } finally {
    await browser.close();
  }
});

test('tenants are kept apart, and a large upload is refused', async () => {
  const body = 'name,email,joined,tenant\nA,a@b,,other\nB,bad,,other\n';
  const [{ fix }] = await Promise.all([north, south].map(async (link) => (await post(link, body)).json()));
  expect(saved()).toEqual(['north a@b free', 'south a@b free']);
  const statuses = [north + fix, south + fix, new URL('/north/contacts', north)].map(
    async (url) => (await fetch(url)).status,
  );
  expect(await Promise.all(statuses)).toEqual([200, 404, 404]);
  expect((await post(north, Buffer.alloc(11 * 2 ** 20))).status).toBe(413);
  const refused = await post(north, 'who\nx\n');
  expect([refused.status, (await refused.json()).problems.length > 0]).toEqual([422, true]);
});
