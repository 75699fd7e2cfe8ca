import { quoted } from '@rowmill/core';
import type { Plan } from './plan.js';
import { refusal } from './refusals.js';

interface Writer {
  /** What messages call it. */
  readonly role: string;
  readonly table?: string;
  readonly keepsRows?: boolean;
  readonly sheet?: string;
}

/** Refuses a run that writes one place twice, or writes what it reads. */
export async function refuseOverwriting({ tables, deadLetter }: Plan): Promise<void> {
  const of = (name: string) => (tables.length > 1 ? ` of ${quoted(name)}` : '');
  const writers = new Map<string | undefined, Writer>();
  const claim = (identity: string | undefined, writer: Writer) => {
    const first = writers.get(identity);
    const key = first?.sheet && writer.sheet ? JSON.stringify([identity, writer.sheet]) : identity;
    const other = first?.sheet === writer.sheet ? first : writers.get(key);
    if (other) throw refusal(`${writer.role} is also ${other.role}. Write somewhere else.`, writer.table);
    if (key !== undefined) writers.set(key, writer);
  };
  for (const { name, output } of tables) {
    const keepsRows =
      output?.sink.mode === 'append' || (output?.sink.mode === 'upsert' && !output.sink.removesAbsent);
    const sheet = output?.sink.sheet?.toLowerCase();
    claim(await output?.sink.identify?.(), { role: `the sink${of(name)}`, table: name, keepsRows, sheet });
  }
  claim(await deadLetter?.identify?.(), { role: 'the dead letter' });

  for (const { name, source, output } of tables) {
    for (const identity of [(await source.identify?.()) ?? []].flat()) {
      const writer = writers.get(identity);
      // New rows may refer to those that their own table already has.
      if (writer && (output || !writer.keepsRows))
        throw refusal(`${writer.role} is also the source${of(name)}. Write somewhere else.`, writer.table);
    }
  }
}
