import * as arrow from 'apache-arrow';
import { tableOf } from '@rowmill/columns';

/** A table from `[name, type, values, nullable]` lists, built by Arrow's own builders. */
export function makeTable(...columns) {
  const fields = columns.map(([name, type, , nullable = true]) => new arrow.Field(name, type, nullable));
  const data = columns.map(([, type, values]) => arrow.vectorFromArray(values, type).data[0]);
  return tableOf(new arrow.Schema(fields), [{ length: columns[0][2].length, columns: data }]);
}

/** A table of one column `v` from its stored integers, which Arrow's builders would pass through floats. */
export function storedAs(type, values, bits = type.bitWidth ?? 64) {
  const bytes = new Uint8Array((bits / 8) * values.length);
  for (const at of bytes.keys()) {
    bytes[at] = Number(
      (BigInt(values[Math.floor(at / (bits / 8))]) >> BigInt(8 * (at % (bits / 8)))) & 0xffn,
    );
  }
  const data = arrow.makeData({ type, length: values.length, data: new type.ArrayType(bytes.buffer) });
  return tableOf(new arrow.Schema([new arrow.Field('v', type, true)]), [
    { length: values.length, columns: [data] },
  ]);
}

const item = (type, name = 'item') => new arrow.Field(name, type, true);

/** One column of each layout that Arrow has, but for unions. Every third row is null. */
export function everyLayout(rows) {
  const column = (name, type, value) => [
    name,
    type,
    Array.from({ length: rows }, (_, i) => (i % 3 === 1 ? null : value(i))),
  ];
  const text = (i) => `é${'x'.repeat(i % 17)}${i}`;
  const some = (i, value) => Array.from({ length: i % 4 }, (_, at) => (at === 1 ? null : value(i + at)));
  const entries = new arrow.Struct([
    new arrow.Field('key', new arrow.Utf8()),
    item(new arrow.Int32(), 'value'),
  ]);
  return makeTable(
    column('nothing', new arrow.Null(), () => null),
    column('flag', new arrow.Bool(), (i) => i % 5 < 2),
    column('int8', new arrow.Int8(), (i) => -i % 128 || 0),
    column('uint16', new arrow.Uint16(), (i) => 65_535 - i),
    column('int64', new arrow.Int64(), (i) => -(2n ** 62n) + BigInt(i)),
    column('uint64', new arrow.Uint64(), (i) => 2n ** 64n - 1n - BigInt(i)),
    column('float32', new arrow.Float32(), (i) => i / 4),
    column('float', new arrow.Float64(), (i) => i / 3),
    column('decimal', new arrow.Decimal(2, 38), (i) => Uint32Array.of(i, 0, 7, 0)),
    column('date', new arrow.DateDay(), (i) => new Date(86_400_000 * i)),
    column('timestamp', new arrow.TimestampMillisecond('UTC'), (i) => 1e12 + i),
    column('text', new arrow.Utf8(), text),
    column('large', new arrow.LargeUtf8(), text),
    column('view', new arrow.Utf8View(), text),
    column('binary', new arrow.Binary(), (i) => Uint8Array.of(i, 255)),
    column('fixed', new arrow.FixedSizeBinary(3), (i) => Uint8Array.of(i, 0, 255)),
    column('category', new arrow.Dictionary(new arrow.Utf8(), new arrow.Int8()), (i) => `kind ${i % 5}`),
    column('list', new arrow.List(item(new arrow.Utf8())), (i) => some(i, text)),
    column('nothings', new arrow.List(item(new arrow.Null())), (i) => some(i, () => null)),
    column('views', new arrow.LargeList(item(new arrow.Utf8View())), (i) => some(i, text)),
    column('pair', new arrow.FixedSizeList(2, item(new arrow.Bool())), (i) => [i % 2 === 0, true]),
    column('struct', new arrow.Struct([item(new arrow.Int32(), 'n'), item(new arrow.Bool(), 'b')]), (i) => ({
      n: i,
      b: i % 2 ? null : true,
    })),
    column('map', new arrow.Map_(new arrow.Field('entries', entries)), (i) => new Map([[text(i), i]])),
  );
}
