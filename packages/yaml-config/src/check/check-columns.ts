import { type KeyPath, camelCased } from '@rowmill/core';
import { type ColumnOptions, columnOptions } from '@rowmill/schema';
import type { PipelineDocument } from '../config-loader.js';
import { isMapping } from '../mapping.js';
import { checkOptions, type Complain } from './check-options.js';

/** The declared columns, in the file's order. An object's own order would put a name like `2024` first. */
export function checkColumns(
  given: unknown,
  document: Pick<PipelineDocument, 'locate'>,
  complain: Complain,
): [string, ColumnOptions][] {
  const columns = Object.entries(isMapping(given) ? given : {}).flatMap(
    ([name, declared]): [string, ColumnOptions][] => {
      const path: KeyPath = ['columns', name];
      const options = checkOptions(
        columnOptions,
        isMapping(declared) ? declared : { type: declared },
        path,
        [],
        complain,
      );
      return options ? [[name, camelCased(options) as ColumnOptions]] : [];
    },
  );
  const placeOf = ([name]: [string, unknown]) =>
    document.locate?.(['columns', name]) ?? { line: 0, column: 0 };
  return columns.sort((a, b) => placeOf(a).line - placeOf(b).line || placeOf(a).column - placeOf(b).column);
}
