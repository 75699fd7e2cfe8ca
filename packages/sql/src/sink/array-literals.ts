import { type Data, type DataType, type Field, Utf8 } from 'apache-arrow';
import { fieldsOf, textColumnOf, textsOf, toText } from '@rowmill/columns';
import { compact, hasTag, isBinary, offsetsOf, validityOf } from '@rowmill/columns/internal';
import { isList } from '@rowmill/columns/text';
import type { Values } from '../contract/loading.js';

/** Gives a list column as PostgreSQL spells arrays. Any other column is taken to be spelled so already. */
export function arrayLiterals(given: Values): Values {
  const { field, data } = given;
  if (!isList(field.type)) return given;
  const own = compact(data);
  return { field: field.clone<DataType>({ type: new Utf8() }), data: textColumnOf(literalsOf(field, own)) };
}

function literalsOf(field: Field<DataType>, data: Data): (string | null)[] {
  if (isBinary(field.type) && !hasTag(field, 'uuid'))
    return textsOf(toText(field, data)).map((text) =>
      text === null ? null : `"\\\\x${Buffer.from(text, 'base64').toString('hex')}"`,
    );
  if (!isList(field.type))
    return textsOf(toText(field, data)).map((text) =>
      text === null ? null : `"${text.replace(/["\\]/g, '\\$&')}"`,
    );
  const items = literalsOf(fieldsOf(field.type)[0], data.children[0]).map((item) => item ?? 'NULL');
  const offsets = offsetsOf(data);
  const isValid = validityOf(data);
  return Array.from({ length: data.length }, (_, row) =>
    isValid(row) ? `{${items.slice(offsets[row], offsets[row + 1]).join()}}` : null,
  );
}
