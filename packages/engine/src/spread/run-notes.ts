import { deserialize, serialize } from 'node:v8';
import {
  type Finding,
  type MessageGroup,
  type Problem,
  RowmillError,
  type Staging,
  type ValidationMessage,
} from '@rowmill/core';
import type { RowCounts } from '../run-result.js';

/** The run that a pipeline has under way. It is JSON, since any release may come across it. */
export interface RunRecord {
  readonly version: 1;
  readonly id: string;
  readonly startedAt: string;
  /** Of the pipeline, and so of the release that wrote the other notes. */
  readonly hash: string;
  /** A hash of the source's pieces. */
  readonly listing: string;
}

export interface Plan {
  readonly splits: readonly unknown[];
  readonly shared?: unknown;
}

export interface SurveyResult {
  readonly survey?: unknown;
  readonly findings: readonly Finding[];
  readonly failure?: Problem;
}

export interface SplitResult {
  readonly rows: RowCounts;
  readonly messages: readonly ValidationMessage[];
  readonly groups: readonly MessageGroup[];
  readonly failure?: Problem;
  /** If it came as far as its sink: the packed schema, and its writer's receipt. */
  readonly staged?: { readonly schema: Uint8Array; readonly receipt: string };
  /** The names of the notes with its dead letters. */
  readonly letters: readonly string[];
}

interface Kinds {
  pieces: readonly unknown[];
  plan: Plan;
  survey: SurveyResult;
  split: SplitResult;
  letters: Uint8Array;
}

export async function currentRun(staging: Staging): Promise<RunRecord | undefined> {
  const bytes = await staging.read('run');
  return bytes && (JSON.parse(new TextDecoder().decode(bytes)) as RunRecord);
}

/** What one run and its workers tell each other. Any of it may quote rows, so none of it goes on the queue. */
export class RunNotes {
  constructor(
    private readonly staging: Staging,
    readonly run: string,
  ) {}

  write<Kind extends keyof Kinds>(kind: Kind, which: number | string, value: Kinds[Kind]): Promise<void> {
    return this.staging.write(`${this.run}-${kind}-${which}`, serialize(value));
  }

  async find<Kind extends keyof Kinds>(
    kind: Kind,
    which: number | string = 0,
  ): Promise<Kinds[Kind] | undefined> {
    const bytes = await this.staging.read(`${this.run}-${kind}-${which}`);
    return bytes && (deserialize(bytes) as Kinds[Kind]);
  }

  async read<Kind extends keyof Kinds>(kind: Kind, which: number | string = 0): Promise<Kinds[Kind]> {
    return (await this.find(kind, which)) ?? Promise.reject(runNotFound());
  }
}

export function runNotFound(): Error {
  const message =
    "the run is not to be found beside the sink. It is over, or this machine's sink is not the same folder or database.";
  return new RowmillError('RUN_NOT_FOUND', message);
}
