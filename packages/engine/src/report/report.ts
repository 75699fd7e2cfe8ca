import type { Batch, DeadLetter, Finding } from '@rowmill/core';
import type { Observer } from '../options.js';
import type { Pipeline } from '../pipeline.js';
import type { RunResult } from '../run-result.js';
import { Findings } from './findings.js';
import { pageOf } from './page.js';

/**
 * The HTML report of one run, which explains its problems to whoever supplied the data. It holds some of the rows.
 *
 * @example
 * const report = new Report(pipeline);
 * const page = report.html(await pipeline.run({ observer: report }));
 */
export class Report implements Observer {
  readonly #findings: Findings;

  /** @param options.redact Takes secrets out of the names of files and columns, as `PipelineBuilder.redact` does. */
  constructor(
    private readonly pipeline: Pick<Pipeline, 'deadLetter' | 'relations'>,
    { redact = (text) => text }: { redact?: (text: string) => string } = {},
  ) {
    this.#findings = new Findings(redact, pipeline.deadLetter);
  }

  read(table: string, batch: Batch, isOmitted: (column: string) => boolean): void {
    this.#findings.read(table, batch, isOmitted);
  }

  remarked(table: string, findings: readonly Finding[], letterOf: () => DeadLetter): void {
    this.#findings.remarked(table, findings, letterOf);
  }

  /** Renders one page, which has no script and loads nothing. Set `isCheck` for the result of `check`. */
  html(result: RunResult, { isCheck = false }: { isCheck?: boolean } = {}): string {
    return pageOf({ result, findings: this.#findings, relations: this.pipeline.relations, isCheck });
  }
}
