import { type DataType, Field, Utf8 } from 'apache-arrow';
import {
  decodeGrid,
  fieldsOf,
  gatherEvidence,
  gridOf,
  isTypeName,
  nameOfType,
  settleColumns,
  type TableEvidence,
  textsOf,
  toText,
} from '@rowmill/columns';
import type { ReadContext } from '@rowmill/core';
import type { Constant } from '../read/input-file.js';
import { partitionOf } from './hive.js';
import { storedType } from './layout.js';

/**
 * Each path's partition values. A column has the type that is declared, or else the one that it was written with, or else
 * the one that all its values show. It stays text if any of them is not exactly of that type.
 */
export function typedPartitions(
  paths: readonly string[],
  known: readonly Field<DataType>[],
  file: string,
  context: ReadContext,
): Constant[][] {
  const partitions = paths.map(partitionOf);
  const names = [...new Set(partitions.flatMap((partition) => [...partition.keys()]))];
  const declared = context.declared?.match(names) ?? [];
  const typed = new Map(
    names.map((name, index) => {
      const texts = partitions.map((partition) => partition.get(name) ?? null);
      const grid = gridOf(texts);
      const written = known.find((field) => field.name === name);
      const field =
        written && !declared[index] && isTypeName(storedType(written))
          ? new Field<DataType>(name, storedType(written) === 'string' ? new Utf8() : written.type, true)
          : inferred(
              name,
              gatherEvidence(grid, {}, (row) => ({ file: file + paths[row], row: 1 }))[0],
              file,
              context,
            );
      const { columns, failed } = decodeGrid(grid, [field], {});
      const type = nameOfType(field.type);
      return [
        name,
        failed.length === 0 && isTypeName(type)
          ? { type, texts: textsOf(toText(field, columns[0])) }
          : { type: 'string', texts },
      ];
    }),
  );
  return partitions.map((partition, at) =>
    Array.from(partition.keys(), (name) => {
      const { type, texts } = typed.get(name) as { type: string; texts: (string | null)[] };
      return { name, type, text: texts[at] };
    }),
  );
}

function inferred(
  name: string,
  evidence: TableEvidence['columns'][number]['evidence'],
  file: string,
  context: ReadContext,
): Field<DataType> {
  const table: TableEvidence = { file, columns: [{ name, evidence }] };
  const [{ schema }] = settleColumns([{ guesses: {}, evidence: table, layout: undefined }], {
    ...context,
    explain: undefined,
  });
  return fieldsOf(schema)[0];
}
