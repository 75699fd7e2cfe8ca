const LONGEST = 31;
const FORBIDDEN = /[[\]:*?/\\\p{Cc}]|^'/gu;

/**
 * Gives each table a name that Excel takes for a sheet, and that no other has in any letter case. A table keeps its own
 * name if it can.
 * @param taken The names that other sheets of the workbook have.
 */
export function sheetNamesOf(tables: readonly string[], taken: readonly string[]): string[] {
  // Excel keeps this name for itself.
  const used = new Set(['history', ...taken.map((name) => name.toLowerCase())]);
  const claim = (name: string) => !used.has(name.toLowerCase()) && used.add(name.toLowerCase());
  const keeps = tables.map((table) => fitted(table, '') === table && claim(table));
  return tables.map((table, at) => {
    if (keeps[at]) return table;
    for (let number = 1; ; number++) {
      const name = fitted(table, number === 1 ? '' : `~${number}`);
      if (claim(name)) return name;
    }
  });
}

function fitted(table: string, suffix: string): string {
  const start = table.replace(FORBIDDEN, '_').slice(0, LONGEST - suffix.length);
  // The cut may have left half of a surrogate pair.
  return (start.replace(/['\ud800-\udbff]$/, '_') || '_') + suffix;
}
