import { type Batch, type Context, type Operator, type Processor, RowmillError } from '@rowmill/core';
import { thrownBy, type UserExport } from '@rowmill/core/advanced';

/**
 * Wraps a processor that a user's module exports. If that processor throws or breaks its contract, the failure is
 * `PROCESSOR_FAILED`, with the export's name in the message.
 */
export async function usersProcessor(loaded: UserExport): Promise<Processor> {
  const { name } = loaded;
  const processor = (await loaded.instance()) as Partial<Processor> | undefined;
  if (typeof (processor?.open ?? processor?.process) !== 'function')
    throw new RowmillError('CONFIG_INVALID', `${name} must give an object with a process or an open method`);
  const { isPure, needsWholeTable } = processor as Processor;
  return {
    isPure,
    needsWholeTable,
    lineage: processor?.lineage?.bind(processor),
    async open(schema, context) {
      const own = await blamed(name, async () => processor?.open?.(schema, context));
      return {
        process: (batch) =>
          blamed(name, () => checked(own ?? (processor as Operator), batch, context), batch),
        close: () => blamed(name, async () => own?.close?.()),
      };
    },
  };
}

async function checked(operator: Operator, batch: Batch, context: Context): Promise<Batch> {
  const made = await operator.process(batch, context);
  if (!made?.table?.schema || made.table.numRows > batch.numRows)
    throw new TypeError('process must return a Batch, with no more rows than it got');
  return made;
}

async function blamed<Result>(name: string, work: () => Promise<Result>, batch?: Batch): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    const { code, message } = thrownBy(name, cause);
    throw new RowmillError(code, message, { cause, ...(batch?.numRows ? batch.origin?.place(0) : {}) });
  }
}
