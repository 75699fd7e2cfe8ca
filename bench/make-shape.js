// Writes a seeded CSV file of another shape than the orders have.
// Usage: make-shape.js SHAPE ROWS OUT.csv
import { closeSync, openSync, writeSync } from 'node:fs';

let state = 7;
function below(limit) {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) % limit;
}

const letters = () => Array.from({ length: 2 + below(8) }, () => 'etaoinshrdlucmfwyp'[below(18)]).join('');
const WORDS = Array.from({ length: 2000 }, letters);
const word = () => WORDS[below(1 + below(WORDS.length))];
const words = (count) => Array.from({ length: count }, word).join(' ');
const day = () => new Date(Date.UTC(2020, 0, 1 + below(2000))).toISOString().slice(0, 10);
const id = (row) => row + 1;
const times = (count, cells) => Array.from({ length: count }, (_, column) => cells[column % cells.length]);

const NUMBERS = [
  () => below(1e6),
  () => (below(2e7) / 1e4 - 1000).toFixed(4),
  () => below(100),
  () => (below(1e5) / 100).toFixed(2),
];
const MIXED = [() => below(1e5), word, () => (below(1e5) / 100).toFixed(2), day, () => words(3)];

/** For each column, the function that makes a cell. */
const SHAPES = {
  numeric: [id, ...times(29, NUMBERS)],
  doubles: [id, ...times(9, [() => (below(2 ** 31) / 2 ** 31 - 0.5) * 1234.567])],
  text: [
    id,
    word,
    () => `"${words(10 + below(20))}, ""${word()}""${below(4) === 0 ? '\n' : ' '}${words(10 + below(20))}"`,
  ],
  quoted: [id, ...times(9, MIXED)].map((cell) => (row) => `"${cell(row)}"`),
  sparse: [id, ...times(39, MIXED).map((cell) => () => (below(20) === 0 ? cell() : ''))],
};

const [shape, rows, out] = process.argv.slice(2);
const cells = SHAPES[shape];
const fd = openSync(out, 'w');
let text = `${cells.map((_, column) => (shape === 'quoted' ? `"c${column}"` : `c${column}`))}\n`;
for (let row = 0; row < Number(rows); row++) {
  text += `${cells.map((cell) => cell(row))}\n`;
  if (text.length < 1 << 20) continue;
  writeSync(fd, text);
  text = '';
}
writeSync(fd, text);
closeSync(fd);
