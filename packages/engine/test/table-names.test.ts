import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fileNamesOf, TablePattern } from '@rowmill/engine';

const SEEDED = { seed: 7, numRuns: 300 };
const textOf = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });

test('a pattern matches what its regular expression does', () => {
  const regular = { '*': '.*', '?': '.', '\\*': '\\*' };
  const patterns = fc.array(fc.constantFrom('a', '😀', '*', '?', '\\*'), { maxLength: 5 });
  fc.assert(
    fc.property(patterns, textOf('a', '😀', '*', '\n'), (tokens, name) => {
      const expression = new RegExp(`^${tokens.map((token) => regular[token] ?? token).join('')}$`, 'su');
      expect(new TablePattern(tokens.join('')).matches(name)).toBe(expression.test(name));
    }),
    SEEDED,
  );
});

test("files' names stay in their folder, differ on any file system, and spell their tables", () => {
  const names = textOf('a', 'A', 'é', 'e\u0301', 'ß', 'S', '.', '/', '\\', '%', '4', '1', ' ', '-', '*');
  fc.assert(
    fc.property(fc.uniqueArray(names.filter(Boolean), { maxLength: 40, size: 'max' }), (tables) => {
      const files = fileNamesOf(tables);
      expect(files.filter((file) => /[/\\*]|^[.-]|[. ]$/.test(file))).toEqual([]);
      expect(new Set(files.map((file) => file.normalize('NFD').toUpperCase())).size).toBe(tables.length);
      expect(files.map(decodeURIComponent)).toEqual(tables);
    }),
    SEEDED,
  );
});

test("a long name is shortened, and a device's is escaped", () => {
  const [first, second, device] = fileNamesOf([`${'é'.repeat(200)}1`, `${'é'.repeat(200)}2`, 'NUL']);
  expect(first).not.toBe(second);
  expect(Buffer.byteLength(first)).toBeLessThanOrEqual(200);
  expect(device).toBe('%4EUL');
});
