import {
  type Batch,
  type Context,
  type Processor,
  RowmillError,
  thrownBy,
  type UserExport,
} from '@rowmill/core';

/** A processor from the user's own module. Whatever it does wrong is `PROCESSOR_FAILED`, by its name. */
export async function usersProcessor(loaded: UserExport): Promise<Processor> {
  const { name } = loaded;
  const processor = (await loaded.instance()) as Partial<Processor> | undefined;
  if (typeof processor?.process !== 'function')
    throw new RowmillError('CONFIG_INVALID', `${name} must give an object with a process method`);
  return {
    isPure: processor.isPure,
    needsWholeTable: processor.needsWholeTable,
    async process(batch: Batch, context: Context) {
      try {
        const made = await (processor as Processor).process(batch, context);
        if (!made?.table?.schema || made.table.numRows > batch.numRows)
          throw new TypeError('process must return a Batch, with no more rows than it got');
        return made;
      } catch (cause) {
        const { code, message } = thrownBy(name, cause);
        throw new RowmillError(code, message, { cause, ...(batch.numRows > 0 && batch.origin?.place(0)) });
      }
    },
  };
}
