import type { TabularReader, TabularWriter } from '@rowmill/core';
import { FileSink, FileSource, LocalFileSystem } from '@rowmill/files';
import { type Case, sourceOf, succeed } from './cases.js';
import type { Holds } from './samples.js';
import { sinkCases } from './sink-cases.js';
import { sourceCases } from './source-cases.js';

export interface FormatSubject extends Holds {
  readonly reader: TabularReader;
  readonly writer: TabularWriter;
}

/** The cases of a source and a sink, for files that the reader reads and the writer writes. */
export function formatCases({ reader, writer, ...holds }: FormatSubject): Case[] {
  const ends = (folder: string) => {
    const storage = new LocalFileSystem(folder);
    return {
      sink: new FileSink('sample', storage, writer),
      contents: new FileSource('sample', storage, reader),
    };
  };
  return [
    ...sinkCases({ ...holds, create: ends }),
    ...sourceCases({
      ...holds,
      async create(rows, folder) {
        const { sink, contents } = ends(folder);
        await succeed({ source: sourceOf(rows), sink });
        return contents;
      },
    }),
  ];
}
