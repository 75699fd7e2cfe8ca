import { declaredIn } from '@rowmill/columns/internal';
import { type DeadLetter, quoted, type Sink } from '@rowmill/core';
import type { Mending } from '@rowmill/core/advanced';
import type { Definition } from '../options.js';
import { draftPlan } from '../plan/make-plan.js';
import type { Plan, TablePlan } from '../plan/plan.js';
import { refusal } from '../plan/refusals.js';
import { Omissions } from '../rows/omissions.js';
import { type FixSettings, rowsToFix } from './rows-to-fix.js';

/** The plan of a run that writes one table's dead letters to a file of rows to fix. */
export async function planRejects(definition: Definition, to: Sink, wanted?: string): Promise<Plan> {
  const { tables, settings } = draftPlan(definition);
  const { deadLetter, name: pipeline, logger, redactor } = settings;
  if (!deadLetter?.mending) throw refusal('there is no dead_letter to take the rows from');
  const asked = tables.filter(({ name }) => wanted === undefined || name === wanted);
  if (asked.length === 0) throw refusal(`the pipeline has no table ${quoted(wanted ?? '')}`);
  const inputs = await Promise.all(
    [deadLetter, ...tables.map(({ source }) => source)].map(async (each) => each.identify?.()),
  );
  const target = await to.identify?.();
  if (target !== undefined && inputs.flat().includes(target))
    throw refusal('the file to fix would replace one that the pipeline reads. Choose another path.');

  const mendingOf = ({ name, destination, fixed }: TablePlan) =>
    deadLetter.mending?.({ name, destination, fixed, pipeline }) as Mending;
  const withRows: TablePlan[] = [];
  for (const table of asked) if (await hasAny(mendingOf(table).letters())) withRows.push(table);
  refuseSeveral(withRows.map(({ name }) => name));
  const table = withRows.at(0) ?? asked[0];
  // A column may have been added to `omit` since its rows were rejected.
  const omissions = new Omissions(deadLetter.omit ?? [], []);
  async function* letters(): AsyncGenerator<DeadLetter> {
    let seen: DeadLetter['reading'] | undefined;
    for await (const letter of mendingOf(table).letters()) {
      if (table.rules && seen !== letter.reading)
        for (const [header, name] of declaredIn(letter.reading.schema, table.rules) ?? [])
          omissions.equate(header, name);
      seen = letter.reading;
      const redacted = omissions.redact(letter);
      const both = (key: 'omitted' | 'omittedEmpty') => [...(letter[key] ?? []), ...(redacted[key] ?? [])];
      yield Object.assign({}, redacted, { omitted: both('omitted'), omittedEmpty: both('omittedEmpty') });
    }
  }
  const onlyAdds = table.output?.sink.replay?.sink().mode !== 'upsert';
  return planOf(table.name, letters, to, { rules: table.rules, onlyAdds }, { logger, redactor });
}

/** As `planRejects`, for dead letters that the caller has. */
export function planRowsToFix(all: readonly DeadLetter[], to: Sink, wanted?: string): Plan {
  const letters = all.filter(({ table }) => wanted === undefined || table === wanted);
  // A lone table is named after its file, so tables with one destination count as one.
  refuseSeveral([...new Map(letters.map(({ destination, table }) => [destination, table])).values()]);
  return planOf(letters.at(0)?.table ?? 'rows', () => letters, to, {}, {});
}

function planOf(
  name: string,
  letters: Mending['letters'],
  sink: Sink,
  fix: FixSettings,
  settings: Definition['settings'],
): Plan {
  const { source, processors } = rowsToFix(name, letters, fix);
  return draftPlan({ tables: new Map([[name, { source, processors, sink }]]), settings });
}

function refuseSeveral(tables: readonly string[]): void {
  if (tables.length > 1)
    throw refusal(
      `a file to fix has the rows of one table. Choose among ${tables.map(quoted).join(', ')} with --table.`,
    );
}

async function hasAny(letters: ReturnType<Mending['letters']>): Promise<boolean> {
  for await (const letter of letters) return Boolean(letter);
  return false;
}
