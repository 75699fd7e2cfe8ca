import type { Schema } from 'apache-arrow';
import type { Encoder, Sink, SinkContext, StagedFile, TabularWriter } from '@rowmill/core';

type Sheet = NonNullable<TabularWriter['sheet']>;

/** What a file sink writes through: its format's encoder, and its storage's file. */
export interface FileTarget {
  open(schema: Schema): Encoder;
  stage(): Promise<StagedFile>;
}

/** The books of each attempt at a run, by their sinks. The signal is the one object that an attempt's contexts share. */
const booksOfRuns = new WeakMap<AbortSignal, Promise<Map<Sink, SharedBook>>>();

/**
 * One file that several sinks of a run write, each its own sheet. The run writes its tables one after another, so the
 * sheets stream into the file. The last to be prepared finishes the file, and the first to commit publishes it.
 */
export class SharedBook {
  #book?: Pick<Encoder, 'finish'>;
  #file?: Promise<StagedFile>;
  #preparing?: Promise<string | void>;
  #committing?: Promise<void>;
  #isOver = false;

  private constructor(private unprepared: number) {}

  /** Gives the book that a sink shares with others of its run, if it does. */
  static async of(sink: Sink, { signal, sinks }: SinkContext): Promise<SharedBook | undefined> {
    const books = booksOfRuns.get(signal) ?? SharedBook.#booksOf(sinks);
    booksOfRuns.set(signal, books);
    return (await books).get(sink);
  }

  static async #booksOf(sinks: readonly Sink[]): Promise<Map<Sink, SharedBook>> {
    const places = new Map<string | undefined, Sink[]>();
    for (const sink of sinks.filter(({ sheet }) => sheet !== undefined)) {
      const place = (await sink.identify?.()) ?? sink.destination;
      places.set(place, [...(places.get(place) ?? []), sink]);
    }
    return new Map(
      [...places.values()].flatMap((sharing) => {
        const book = new SharedBook(sharing.length);
        return sharing.length > 1 ? sharing.map((sink) => [sink, book] as const) : [];
      }),
    );
  }

  /**
   * Gives one sink its share of the book.
   * @param packed Compresses an encoder's pieces, if the file is compressed. Members of a gzip may follow each other.
   */
  targetFor(sheet: Sheet, stage: FileTarget['stage'], packed: (encoder: Encoder) => Encoder): FileTarget {
    const book = (this.#book ??= sheet.openBook());
    const ending = () => packed({ encode: () => Promise.resolve([]), finish: () => book.finish() }).finish();
    return {
      open(schema) {
        // A sink may be opened long before its turn, so its sheet begins only with its rows.
        let encoder: Encoder | undefined;
        const begun = () => (encoder ??= sheet.open(schema, book));
        return { encode: (batch) => begun().encode(batch), finish: () => begun().finish() };
      },
      stage: async () => this.#shareOf(await (this.#file ??= stage()), ending),
    };
  }

  #shareOf(file: StagedFile, ending: () => Promise<Uint8Array[]>): StagedFile {
    const finish = async () => {
      for (const piece of await ending()) await file.write(piece);
      return file.prepare();
    };
    const commit = async () => {
      // A source that gave no columns never opened its sink, so the file may still be waiting for that sheet.
      await (this.#preparing ??= finish());
      await file.commit();
      this.#isOver = true;
    };
    return {
      write: (bytes) => file.write(bytes),
      prepare: async () => (--this.unprepared > 0 ? undefined : (this.#preparing = finish())),
      commit: () => (this.#committing ??= commit()),
      abort: async () => {
        if (this.#isOver) return;
        this.#isOver = true;
        await file.abort();
      },
    };
  }
}
