import { expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { chunksOf, tableOf } from '@rowmill/columns';
import { packTable, sliceChunk } from '@rowmill/columns/internal';
import { makeTable } from '../../../test/support/arrow';
import { holds } from '../../../test/support/runs';
import { encodeGroup, encodeTable } from '../dist/encode-group.js';
import { StructWriter } from '../dist/format/struct-writer.js';
import { ThriftStruct } from '../dist/format/thrift.js';

test('a slice that is encoded where it lies has the bytes of one that is packed for another thread', async () => {
  const column = (value) => fc.array(fc.option(value), { minLength: 40, maxLength: 40 });
  const columns = fc.tuple(column(fc.string()), column(fc.boolean()), column(fc.nat(5)), column(fc.double()));
  await holds(
    fc.property(columns, fc.nat(19), fc.nat(20), ([texts, flags, counts, floats], start, length) => {
      const whole = makeTable(
        ['text', new arrow.Utf8(), texts],
        ['flag', new arrow.Bool(), flags],
        ['count', new arrow.Int32(), counts],
        ['float', new arrow.Float64(), floats],
      );
      const table = tableOf(whole.schema, [sliceChunk(chunksOf(whole)[0], start, start + length + 1)]);
      const compression = 'snappy';
      expect(encodeTable({ table, compression })).toEqual(
        encodeGroup({ packed: packTable(table), compression }),
      );
    }),
    50,
  );
});

test('structs of any size keep their fields while later ones are written', async () => {
  const struct = fc.tuple(fc.integer({ min: 2, max: 300 }), fc.maxSafeInteger(), fc.nat(20_000));
  await holds(
    fc.property(fc.array(struct), (structs) => {
      const expected = structs.map(([id, number, length]) => [
        id,
        Math.trunc(number / 4) + 0,
        'x'.repeat(length),
      ]);
      const written = expected.map(([id, number, text]) =>
        new StructWriter(2, text.length).i64(id, number).binary(1, Buffer.from(text)).end(),
      );
      const found = written.map((bytes, at) => {
        const [id] = expected[at];
        const again = ThriftStruct.read(ThriftStruct.read(bytes).struct.toBytes()).struct;
        return [id, again.integer(id), again.string(1)];
      });
      expect(found).toEqual(expected);
    }),
    50,
  );
});
