import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { codeOf } from '@rowmill/core';
import type { Pipeline, RunResult } from '@rowmill/engine';
import { Report as Page } from '@rowmill/engine/report';
import type { Terminal } from '../output/terminal.js';

/** The file of `--report`. */
export class Report {
  readonly findings: Page;

  constructor(
    private readonly file: string,
    pipeline: Pipeline,
    redact: (text: string) => string,
  ) {
    this.findings = new Page(pipeline, { redact });
  }

  /**
   * Writes the report. A failure is only logged, since a failing exit code could make a scheduler repeat a committed
   * run.
   */
  async write(result: RunResult, isCheck: boolean, terminal: Terminal): Promise<void> {
    const page = this.findings.html(result, { isCheck });
    try {
      const folder = path.dirname(this.file);
      // Windows refuses to make the root of a drive, even though it is there.
      if (!existsSync(folder)) await mkdir(folder, { recursive: true });
      // The report holds rows, so only its owner may read it, as with dead letters.
      await writeFile(this.file, page, { mode: 0o600 });
    } catch (error) {
      return terminal.log('error', `the report ${this.file} can't be written (${codeOf(error)})`);
    }
    terminal.say(`The report is in ${this.file}.`);
  }
}
