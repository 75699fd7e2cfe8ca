export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SPREADSHEET = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';

const ENTITIES: Record<string, string | undefined> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};

/**
 * Matches markup, the characters that XML forbids, the carriage return that a parser would change, and the start of text
 * that looks like Excel's escape for those, or would once the character after it is escaped.
 */
// eslint-disable-next-line no-control-regex
const SPECIAL = /[&<>"\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-fA-F]{4}[_\x00-\x1f\ufffe\uffff])/g;

/** Escapes a text for an element or an attribute of a workbook. */
export function escaped(text: string): string {
  return text.replace(
    SPECIAL,
    (character) =>
      ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}
