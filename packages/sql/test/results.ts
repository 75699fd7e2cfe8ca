/** Lists the rows of a dialect's result, each with its exact values and then the messages of its failures. */
export function contentsOf(parts) {
  const shown = (value) =>
    ArrayBuffer.isView(value)
      ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
      : value;
  return parts.flatMap(({ table, failures }) => {
    const rows = Array.from({ length: table.numRows }, () => []);
    for (let column = 0; column < table.numCols; column++) {
      const vector = table.getChildAt(column);
      const [{ values }] = vector.data;
      for (const [at, row] of rows.entries())
        row.push(values instanceof BigInt64Array && vector.isValid(at) ? values[at] : shown(vector.get(at)));
    }
    for (const { index, problem } of failures) rows[index].push(problem.message);
    return rows;
  });
}
