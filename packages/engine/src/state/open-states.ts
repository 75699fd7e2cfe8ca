import { quoted } from '@rowmill/core';
import { READ } from '../rows/stages.js';
import { readableHead } from './format.js';
import { type StateSurroundings, TableState } from './table-state.js';

/** Opens the state of each of these tables, by its name. It warns if the pipeline has state only for other destinations. */
export async function openStates(tables: readonly StateSurroundings[]): Promise<Map<string, TableState>> {
  const [{ ledger, options, attempts }] = tables;
  const isFirstAttempt = attempts.earlier === undefined;
  const states = new Map<string, TableState>();
  for (const around of tables)
    states.set(around.ledger.table.name, await around.ledger.answerFor(() => TableState.open(around)));

  const all = [...states.values()];
  const resumed = all.find(({ phase }) => phase === 'resume')?.savedRun;
  // A table that the stopped run finished is loaded anew, and its sink must not take that for the same commit.
  for (const [at, { phase, savedRun }] of all.entries())
    if (resumed && phase === 'fresh' && savedRun !== resumed) tables[at].attempts.runId = resumed;

  const { name, purpose } = ledger.table.state ?? {};
  if (!isFirstAttempt || options.restart || purpose !== 'run' || all.some(({ isSaved }) => isSaved))
    return states;
  const others = ((await all[0].store.otherHeads?.()) ?? []).map(readableHead);
  if (others.some((head) => head && head.name === name && (head.purpose ?? 'run') === 'run')) {
    const message = `the pipeline ${quoted(name as string)} has saved state only for other destinations, so this run starts from the beginning`;
    ledger.report({ severity: 'warning', code: 'NEW_DESTINATION', message }, READ);
  }
  return states;
}
