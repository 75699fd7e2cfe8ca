import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Utf8, Table, vectorFromArray } from 'apache-arrow';
import { Batch } from '@rowmill/core';
import { processorCases } from '@rowmill/testkit';
import { Trim } from '../dist/index.js';

for (const { name, run } of processorCases({ create: () => new Trim(['string']) })) test(name, run);

test('takes the characters off both ends', () => {
  const table = new Table({ name: vectorFromArray(['*a*b*', '**', null], new Utf8()) });
  const trimmed = new Trim(['name'], '*').process(new Batch(table));
  assert.deepEqual([...trimmed.table.getChild('name')], ['a*b', '', null]);
});
