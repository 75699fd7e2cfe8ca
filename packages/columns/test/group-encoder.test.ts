import { expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import { GroupEncoder } from '@rowmill/columns/internal';
import { makeTable } from '../../../test/support/arrow';

// A writer whose rows grow when they are encoded, as JSON's do, bounds its memory by asking for few rows.
test('a group takes the rest of a chunk only if that is at most half over its rows', async () => {
  const table = makeTable(['flag', new arrow.Bool(), Array(1040).fill(true)]);
  const size = { rows: 100, bytes: 2 ** 20, ahead: 0 };
  const groups = new GroupEncoder(table.schema, size, async ({ numRows }) => numRows);
  expect([...(await groups.add(table)), ...(await groups.flush())]).toEqual([...Array(9).fill(100), 140]);
});
