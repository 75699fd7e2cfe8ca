import { DataType, Field, Float64 } from 'apache-arrow';
import { decodeGrid, gridOf } from '@rowmill/columns';
import { type Problem, quoted } from '@rowmill/core';

type Header = readonly (string | null)[];

/** Gives every column a name of its own. A name that the header has always goes to its first holder. */
export function nameColumns(header: Header, count: number, warn: (problem: Problem) => void): string[] {
  const taken = new Set(header);
  const used = new Set<string>();
  const nextSuffix = new Map<string, number>();
  const unused = (stem: string) => {
    let suffix = nextSuffix.get(stem) ?? 2;
    while (taken.has(`${stem}_${suffix}`)) suffix++;
    nextSuffix.set(stem, suffix + 1);
    return `${stem}_${suffix}`;
  };

  return Array.from({ length: count }, (_, index) => {
    const given = header[index];
    const wanted = given || `column_${index + 1}`;
    const name = (given ? used : taken).has(wanted) ? unused(wanted) : wanted;
    if (given && name !== given) {
      const message = `column ${index + 1} repeats the name ${quoted(given)}, so it is called ${quoted(name)}`;
      warn({ code: 'DUPLICATE_HEADER', column: name, message });
    }
    taken.add(name);
    used.add(name);
    return name;
  });
}

/** Whether each name above a column that isn't text would be a value of that column. */
export function looksLikeData(header: Header, columns: readonly { field: Field<DataType> }[]): boolean {
  const typed = columns.flatMap(({ field }, index) =>
    header[index] && !DataType.isUtf8(field.type) ? [{ name: header[index], type: field.type }] : [],
  );
  return typed.length > 0 && typed.every(({ name, type }) => couldBeValue(name, type));
}

function couldBeValue(name: string, type: DataType): boolean {
  // A declared boolean would take more, but `y` and `n` are likelier names than values.
  if (DataType.isBool(type)) return /^(true|false)$/i.test(name);
  const field = new Field(name, DataType.isInt(type) ? new Float64() : type, true);
  return decodeGrid(gridOf([name]), [field], {}).failed.length === 0;
}
