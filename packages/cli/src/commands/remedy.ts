import { MemorySink, type Pipeline, type ReplayOptions, type RunResult } from '@rowmill/engine';
import { RELOAD } from '../output/summary.js';

/**
 * Says how to load a run's dead letters once they are mended, or returns undefined if the run left none. The engine is
 * asked about each table that had rejected rows, so that the advice names no replay that it would refuse.
 */
export async function remedyFor(pipeline: Pipeline, result: RunResult): Promise<string | undefined> {
  if (result.isFailure || result.rows.rejected === 0 || !pipeline.deadLetter) return undefined;
  const accepts = (options: ReplayOptions) =>
    pipeline.validate(options, 'replay').then(
      () => true,
      () => false,
    );
  const toFile = `run "rowmill replay${result.tables.size > 1 ? ' --table NAME' : ''} --to PATH"`;
  const remedyOf = async (table: string) => {
    if (await accepts({ table })) return 'run "rowmill replay"';
    return (await accepts({ table, to: new MemorySink() })) ? toFile : RELOAD;
  };

  const tablesByRemedy = new Map<string, string[]>();
  for (const [table, { rejected }] of result.tables) {
    if (rejected === 0) continue;
    const remedy = await remedyOf(table);
    tablesByRemedy.set(remedy, [...(tablesByRemedy.get(remedy) ?? []), table]);
  }
  const namesTables = tablesByRemedy.size > 1 || (result.tables.size > 1 && tablesByRemedy.has(toFile));
  return Array.from(tablesByRemedy, ([remedy, tables]) =>
    namesTables ? `${remedy} for ${tables.join(', ')}` : remedy,
  ).join('; ');
}
