// What a loop over typed rows costs, against PapaParse with `header` and `dynamicTyping`.
import path from 'node:path';
import { inTurn, measure, reportTime } from './measure.js';

const ROUNDS = 3;

export function rows() {
  const sums = new Set();
  const counting = (library) => () => {
    const measured = measure([path.join(import.meta.dirname, 'count-rows.js'), library]);
    sums.add(measured.stdout);
    return measured;
  };
  const [ours, peer] = inTurn(ROUNDS, counting('rowmill'), counting('papaparse'));
  if (sums.size > 1) throw new Error('Rowmill and PapaParse read different values');
  reportTime('rows() over CSV, typed, against PapaParse', ours, peer, 1);
}
