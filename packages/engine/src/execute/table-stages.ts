import { slice } from '@rowmill/columns';
import { Batch, type Context, isFailure, type Operator, type Processor, RowmillError } from '@rowmill/core';
import { thrownBy } from '@rowmill/core/advanced';
import type { Ledger } from '../rows/ledger.js';
import type { StageRole } from '../rows/stages.js';
import type { SeenVersions } from '../state/seen-versions.js';
import type { Contexts } from './scope.js';
import { asBatch } from './table-input.js';
import type { UnwrittenRows } from './unwritten-rows.js';

/** A processor in one run, with its operator once that has been opened. */
interface Step {
  readonly processor: Processor;
  readonly context: Context;
  operator?: Operator;
}

/** Takes one table's batches through its rules and processors. */
export class TableStages {
  readonly #stages: Step[][];
  /** A batch with the source's columns and no rows, while an operator only guesses its own columns. */
  #withheld?: Batch;
  #isEnding = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly contexts: Contexts,
    private readonly unwritten: UnwrittenRows,
    private readonly versions?: SeenVersions,
  ) {
    this.#stages = ledger.table.stages.map(({ role, steps }, stage) =>
      steps.map((processor, step) => ({
        processor,
        context: contexts.forStep(`stage ${stage}.${step}`, role),
      })),
    );
  }

  /**
   * Counts a batch as read, and gives its rows that are still good after every stage. It gives undefined if a stage
   * failed them all and left no schema.
   * @param observe Gets all the rows once the first stage has converted them. They then need their origins throughout.
   */
  async apply(read: Batch, observe?: (converted: Batch) => void): Promise<Batch | undefined> {
    const { ledger } = this;
    ledger.countRead(read);
    let given: Batch | undefined = this.#withoutRepeats(read);
    for (const [index, steps] of this.#stages.entries()) {
      if (!given) break;
      let made: Batch | undefined = given;
      for (const step of steps) made &&= await this.#process(step, made);
      const bad = ledger.issues.countNewlyBad(given);
      if (made && !made.origin && given.origin && (bad > 0 || ledger.policy.keepsRows || observe)) {
        const message =
          'a processor dropped rows and lost track of the others. It must use take or filter from @rowmill/columns.';
        throw new RowmillError('PROCESSOR_FAILED', message);
      }
      if (made && index === 0) observe?.(made);
      if (bad > 0 && this.unwritten.keepsRejected) {
        // A stage may have dropped the rows that it rejected.
        const after = made && ledger.issues.onlyBad(made);
        if (after?.numRows === bad) this.unwritten.addRejected(after, index + 1);
        else this.unwritten.addRejected(ledger.issues.onlyBad(given), index);
      }
      if (made && bad > 0) made = ledger.issues.withoutBad(made);
      ledger.countFiltered(given.numRows - bad - (made?.numRows ?? 0));
      const isGuess = !this.#isEnding && steps.some(({ operator }) => operator?.guessesColumns);
      if (isGuess) this.#withheld = slice(read, 0, 0);
      given = isGuess ? undefined : made;
    }
    if (given) this.#withheld = undefined;
    return given;
  }

  /** Gives an empty batch with the guessed columns, if every batch was withheld. Call it after the last. */
  async end(): Promise<Batch | undefined> {
    this.#isEnding = true;
    return this.#withheld && this.apply(this.#withheld);
  }

  /** Adds a stage after the planned ones. Call it before the first batch. */
  append(processor: Processor, role: StageRole): void {
    this.#stages.push([{ processor, context: this.contexts.forStep('appended', role) }]);
  }

  /** Gives up the operators that are open, for the caller to close. */
  takeOperators(): Operator[] {
    return this.#stages.flat().flatMap((step) => {
      const { operator, processor } = step;
      step.operator = undefined;
      return operator && processor.open ? [operator] : [];
    });
  }

  #withoutRepeats(read: Batch): Batch {
    if (!this.versions) return read;
    const { fresh, repeats } = this.versions.split(read);
    this.ledger.issues.forget(repeats);
    this.ledger.countFiltered(repeats.numRows);
    return fresh;
  }

  async #process(step: Step, given: Batch): Promise<Batch | undefined> {
    const { processor, context } = step;
    const operator = (step.operator ??=
      (await processor.open?.(given.schema, context)) ?? (processor as Operator));
    let output: Batch;
    try {
      output = await operator.process(given, context);
    } catch (error) {
      // Any other code says that the processor is misconfigured, which no dead letter mends.
      const isOwnFault = !isFailure(error) || error.code === 'PROCESSOR_FAILED';
      if (!isOwnFault || !this.ledger.policy.keepsRows || given.numRows === 0) throw error;
      const problem = isFailure(error)
        ? { code: error.code, message: error.message }
        : thrownBy('a processor', error);
      for (let row = 0; row < given.numRows; row++) context.reject(given, row, problem);
      return undefined;
    }
    const made = asBatch(output, 'a processor');
    if (made.numRows > given.numRows)
      throw new TypeError(
        `a processor may drop rows but not add them: it made ${made.numRows} of ${given.numRows}`,
      );
    return made.origin || made.numRows < given.numRows ? made : new Batch(made.table, given);
  }
}
