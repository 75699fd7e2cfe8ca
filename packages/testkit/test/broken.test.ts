// Each case fails for a component that has the fault that it is for. Most of them are real ones with one member changed.
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test } from '@jest/globals';
import * as arrow from 'apache-arrow';
import { chunksOf, filter, slice, tableOf } from '@rowmill/columns';
import { Batch, RowmillError } from '@rowmill/core';
import { CsvReader, CsvWriter } from '@rowmill/csv';
import { DeadLetterFile, FileSink, FolderSink, LocalFileSystem } from '@rowmill/files';
import { ParquetReader, ParquetWriter } from '@rowmill/parquet';
import { SqlSink } from '@rowmill/sql';
import {
  deadLetterCases,
  formatCases,
  processorCases,
  sinkCases,
  sourceCases,
  storageCases,
} from '@rowmill/testkit';
import { connect } from '../../../test/support/databases';

const nothing = async () => {};
let open = 0;
const openCount = () => open;
const databases = [];
afterEach(async () => {
  open = 0;
  for (const knex of databases.splice(0)) await knex.destroy();
});

/** The object with some members replaced. Its own methods still see the real one. */
function changed(real, changes) {
  const get = (_, key) => {
    if (key in changes) return changes[key];
    return typeof real[key] === 'function' ? real[key].bind(real) : real[key];
  };
  return new Proxy({}, { get, has: (_, key) => key in changes || key in real });
}

const half = (batch) => slice(batch, 0, batch.numRows >> 1);
const changingName = () => {
  let calls = 0;
  return { identify: async () => `name ${calls++}` };
};

/** A source of one batch. `members` may replace `read`. */
function source(members, subject = {}) {
  return sourceCases({
    create(rows) {
      const batch = new Batch(rows);
      return {
        async *read() {
          yield batch;
        },
        ...members(batch),
      };
    },
    ...subject,
  });
}

const closingAtEnd = source(
  (batch) => ({
    async *read() {
      open = 1;
      yield batch;
      open = 0;
    },
  }),
  { openCount },
);

const splitIn = (pieces, cut) => (batch) => ({
  splitter: async () => ({
    list: async () => ({ pieces }),
    async *read(piece) {
      yield cut(batch, piece);
    },
  }),
});

/** A source that keeps its cursor itself, and so moves it even in a run that fails. */
function forgetfulSource() {
  let waiting;
  return sourceCases({
    create(rows) {
      waiting = [rows];
      return {
        increments: 'disjoint',
        async *read() {
          for (const table of waiting.splice(0)) yield new Batch(table);
        },
      };
    },
    add: (rows) => waiting.push(rows),
  });
}

function memorySink(change, { isStaged = true, ...members } = {}) {
  return sinkCases({
    create() {
      let [schema, kept] = [undefined, []];
      const open = async (given) => {
        const own = isStaged ? [] : (kept = []);
        schema = given;
        return {
          write: async (batch) => void own.push(...chunksOf(change(batch).table)),
          commit: async () => void (kept = own),
          abort: nothing,
        };
      };
      async function* read() {
        if (schema) yield new Batch(tableOf(schema, kept));
      }
      return { sink: { open, ...members }, contents: { read } };
    },
  });
}
const claiming = (members) => memorySink((batch) => batch, members);

const brokenSink = (make) => (changes) =>
  sinkCases({
    create(folder) {
      const real = make(folder);
      return { sink: changed(real, changes(real, folder)), contents: real.contents() };
    },
  });
const folderOf = (folder, mode = 'append') =>
  new FolderSink('lake/', new LocalFileSystem(folder), new ParquetWriter(), { mode });
const folderSink = brokenSink(folderOf);
const fileSink = brokenSink(
  (folder) => new FileSink('rows', new LocalFileSystem(folder), new ParquetWriter()),
);
const sqlSink = brokenSink((folder) => {
  databases.push(connect('sqlite', `sqlite:${folder}/db`, { pool: { min: 0, max: 4 } }));
  return new SqlSink(databases.at(-1), 't', { createTable: true, key: 'id' });
});
const committer = (changes) =>
  fileSink((real) => ({ committer: { ...real.committer, ...changes(real.committer) } }));
const staging = (changes) =>
  folderSink((real) => ({
    staging(owner) {
      const own = real.staging(owner);
      return { ...own, ...changes(own) };
    },
  }));

const lastNotes = new Map();

/** State that is saved at once, under no lock, and not with the sink's commit. */
function stateInMemory(keyOf = JSON.stringify) {
  const states = new Map();
  return {
    openState: async (key) => ({
      load: async () => states.get(keyOf(key)),
      save: async (head, { bytes }) => void states.set(keyOf(key), { head, readLog: async () => bytes }),
      clear: async () => void states.clear(),
    }),
  };
}

const processor = (create, subject = {}) => processorCases({ create, ...subject });
const stateless = (process) => processor(() => ({ process }));
/** Keeps the first ten rows that it sees. */
function firstTen(count = { left: 10 }) {
  return {
    process(batch) {
      const kept = Math.min(count.left, batch.numRows);
      count.left -= kept;
      return slice(batch, 0, kept);
    },
  };
}

const csv = (reader, writer = () => ({})) => {
  const [realReader, realWriter] = [new CsvReader(), new CsvWriter()];
  return formatCases({
    reader: changed(realReader, reader(realReader)),
    writer: changed(realWriter, writer(realWriter)),
    rawRow: (file) => file.split('\n')[1],
  });
};

const storage = (changes) =>
  storageCases({
    create(folder) {
      const real = new LocalFileSystem(folder);
      return changed(real, changes(real, folder));
    },
  });
const storageFile = (changes) =>
  storage((real) => ({ open: (name) => real.open(name).then((file) => changed(file, changes(file))) }));

const store = (changes) =>
  deadLetterCases({
    create(folder) {
      const file = path.join(folder, 'rejected.jsonl');
      const real = new DeadLetterFile(file);
      const lines = () => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1) : []);
      return {
        store: changed(real, changes(real)),
        keptRows: () => lines().map((line) => JSON.parse(line).row),
      };
    },
  });
const storeWriter = (changes) =>
  store((real) => ({
    open: () => real.open().then((writer) => changed(writer, changes(changed(writer, {})))),
  }));

/** For each fault: what the name of the case that catches it contains, and the suite. */
const BROKEN = {
  'a source that loses half its rows': [
    'source gives every value',
    source((batch) => ({
      async *read() {
        yield half(batch);
      },
    })),
  ],
  'a source that makes up a row where there are none': [
    'may have no rows',
    source(() => ({
      async *read() {
        yield new Batch(arrow.tableFromArrays({ id: Int32Array.of(0) }));
      },
    })),
  ],
  'a source that takes a limit for an offset': [
    'can be left early',
    source((batch) => ({
      async *read({ maxRecords = 0 }) {
        yield slice(batch, maxRecords, batch.numRows);
      },
    })),
  ],
  'a source that never closes': [
    'after its last row',
    source(
      (batch) => ({
        async *read() {
          open = 1;
          yield batch;
        },
      }),
      { openCount },
    ),
  ],
  'a source that stays open when it is left early': ['when it is left early', closingAtEnd],
  'a source that stays open when it is cancelled': ['when its run is cancelled', closingAtEnd],
  'a source that is used up by one read': [
    'canReadAgain',
    source((batch) => {
      const waiting = [batch];
      return {
        canReadAgain: async () => true,
        async *read() {
          yield* waiting.splice(0);
        },
      };
    }),
  ],
  'a source that marks a checkpoint but never seeks': [
    'goes on where it stopped',
    source((batch) => ({
      resumes: true,
      async *read({ checkpoint }) {
        checkpoint?.mark((start) => ({ start, skip: 0 }));
        yield batch;
      },
    })),
  ],
  'a source whose splits overlap': [
    'has a splitter',
    source(splitIn([0, 49], (batch, start) => slice(batch, start, start + 51))),
  ],
  'a source whose splits each count their rows from 1': [
    'has a splitter',
    source(splitIn([0, 50], (batch, start) => slice(batch, start, start + 50))),
  ],
  'a source whose name changes': ['source keeps its name', source(changingName)],
  'a source that claims to see every sink': ['seesWritesOf', source(() => ({ seesWritesOf: () => true }))],
  'a source that ignores its cursor': ['are disjoint', source(() => ({ increments: 'disjoint' }))],
  'a source that moves its cursor in a run that fails': ['new since the last run', forgetfulSource()],

  'a sink that loses half its rows': ['sink keeps every value', memorySink(half)],
  'a sink that ignores where a slice starts': [
    'slices',
    memorySink(
      (batch) =>
        new Batch(
          tableOf(
            batch.schema,
            chunksOf(batch.table).map(({ length, columns }) => ({
              length,
              columns: columns.map((data) =>
                arrow.DataType.isBool(data.type) ? data.clone(data.type, 0) : data,
              ),
            })),
          ),
        ),
    ),
  ],
  'a format that ends its files with a row of its own': [
    'takes no rows',
    csv(
      () => ({}),
      (real) => ({
        open(schema) {
          const encoder = real.open(schema);
          const row = Buffer.from(`0${','.repeat(schema.fields.length - 1)}\n`);
          return changed(encoder, { finish: async () => [...(await encoder.finish()), row] });
        },
      }),
    ),
  ],
  'a sink that publishes as it goes': ['nothing of a run that fails', claiming({ isStaged: false })],
  'a sink that publishes before it is cancelled': [
    'once its run is cancelled',
    claiming({ isStaged: false }),
  ],
  'a sink that claims to resume': ['no row lost or repeated', claiming({ resumes: true })],
  'a sink that claims to commit each batch': ['batchCommits', claiming({ wants: { batchCommits: true } })],
  'a sink that claims to append': ['mode is append', claiming({ mode: 'append' })],
  'a sink that claims to upsert': ['mode is upsert', folderSink(() => ({ mode: 'upsert' }))],
  'a sink that claims to replace': ['mode is replace', folderSink(() => ({ mode: 'replace' }))],
  'a sink that empties itself when it opens': [
    'earlier rows',
    claiming({ mode: 'replace', isStaged: false }),
  ],
  'a sink whose replay replaces its rows': [
    'lets a replay',
    folderSink((_, folder) => ({ replay: { sink: () => folderOf(folder, 'replace') } })),
  ],
  'a sink whose contents are elsewhere': [
    'has contents',
    fileSink((_, folder) => ({ contents: () => folderOf(folder).contents() })),
  ],
  'a sink whose name changes': ['sink keeps its name', claiming(changingName())],
  'a sink that its contents know by another name': [
    'sink keeps its name',
    sqlSink(() => ({ identify: async () => 'other' })),
  ],
  'a sink whose destination has a password': [
    'destination',
    claiming({ destination: 'postgres://ada:secret@db/t' }),
  ],
  'a sink whose destination has a host': ['destination', claiming({ destination: 'http://localhost:80/t' })],
  'a sink that leaves a file after an abort': [
    'leavesNoTrace',
    fileSink((real, folder) => ({
      open(schema, context) {
        fs.writeFileSync(path.join(folder, 'rows.lock'), '');
        return real.open(schema, context);
      },
    })),
  ],
  'a committer that fails the second time': [
    'killed run prepared',
    committer((real) => {
      let calls = 0;
      return { commit: async (committable) => calls++ === 0 && real.commit(committable) };
    }),
  ],
  'a committer that always says yes': ['aborted is gone', committer(() => ({ commit: async () => true }))],
  'a committer that always has output': ['output exists', committer(() => ({ hasOutput: async () => true }))],
  'state that is saved at once': ['with its commit and not without', claiming(stateInMemory())],
  'state that ignores its purpose': ['each state apart', claiming(stateInMemory(({ name }) => name))],
  'state with no lock': ['two runs at once save', claiming(stateInMemory())],
  'a staging that never knows of its commit': [
    'splits together',
    staging(() => ({ isPublished: async () => false })),
  ],
  'a staging that takes every attempt at a split': [
    'two workers staged it',
    staging((real) => {
      const attempts = [];
      return {
        async openSplit(...given) {
          const writer = await real.openSplit(...given);
          return changed(writer, {
            prepare: async () => attempts[attempts.push(await writer.prepare()) - 1],
          });
        },
        async openTarget(...given) {
          const writer = await real.openTarget(...given);
          async function adopt() {
            for (const committable of attempts.splice(0)) await writer.adopt(committable);
            return true;
          }
          return changed(writer, { adopt });
        },
      };
    }),
  ],
  'a staging that overwrites its notes': [
    'first note',
    staging(() => ({
      write: async (name, bytes) => void lastNotes.set(name, bytes),
      read: async (name) => lastNotes.get(name),
    })),
  ],

  'a format that reads a word as null': [
    'every value',
    formatCases({ reader: new CsvReader({ nullValues: ['NULL'] }), writer: new CsvWriter() }),
  ],
  'a format that loses rows once it has resumed': [
    'no row lost or repeated',
    csv(
      () => ({}),
      (real) => ({
        open(schema, workers, notes) {
          const encoder = real.open(schema, workers, notes);
          return changed(
            encoder,
            notes?.saved.length ? { encode: (batch) => encoder.encode(half(batch)) } : {},
          );
        },
      }),
    ),
  ],
  'a format whose writer gives a reader with other settings': [
    'has contents',
    csv(
      () => ({}),
      () => ({ reader: async () => new CsvReader({ nullValues: ['NULL'] }) }),
    ),
  ],
  'a format that splits a row into plain text': [
    'splitRow',
    csv((real) => ({
      splitRow: (raw, hints) =>
        new Map(Array.from(real.splitRow(raw, hints), ([name, json]) => [name, JSON.parse(json)])),
    })),
  ],
  'a format whose layout is lost in JSON': [
    'has profile',
    csv((real) => ({
      async profile(input, context) {
        const profile = await real.profile(input, context);
        return { ...profile, layout: { ...profile.layout, mostRows: Infinity } };
      },
      async *read(input, context, plan) {
        for await (const batch of real.read(input, context, plan))
          yield slice(batch, 0, Math.min(batch.numRows, plan.layout.mostRows));
      },
    })),
  ],
  'a format whose layouts overlap': [
    'has outline',
    formatCases({
      writer: new ParquetWriter(),
      reader: changed(new ParquetReader(), {
        async outline(input, context) {
          const { schema, layouts } = await new ParquetReader().outline(input, context);
          return { schema, layouts: [...layouts, ...layouts] };
        },
      }),
    }),
  ],

  'a processor that counts within a batch': ['batch size', stateless(half)],
  'a processor that passes an empty batch on as it is': [
    'same columns',
    stateless((batch) => (batch.numRows > 0 ? batch.withTable(batch.table.select(['id'])) : batch)),
  ],
  'a processor that writes into its input': [
    'leaves the batch',
    stateless((batch) => (batch.table.getChild('id').set(0, 0n), batch)),
  ],
  'a processor that loses track of rows': [
    'keeps track',
    stateless((batch) => new Batch(filter(batch, new Uint8Array(batch.numRows)).table)),
  ],
  'a processor that remembers without open': ['remembers nothing', processor(() => firstTen())],
  'a processor that remembers without notes': [
    'run is resumed',
    processor(() => ({ open: () => firstTen() })),
  ],
  'a processor that remembers without needsWholeTable': [
    'needsWholeTable',
    processor(() => ({ open: () => firstTen() })),
  ],
  'a processor whose operators share their memory': [
    'two runs at once',
    processor(() => {
      const count = { left: 0 };
      return { open: () => firstTen(Object.assign(count, { left: 10 })) };
    }),
  ],
  'a processor with no close': [
    'closes what it opens',
    processor(() => ({ open: () => (open++, firstTen()) }), { openCount }),
  ],
  'a processor that claims to be pure, but writes a file': [
    'isPure',
    processor((folder) => ({
      isPure: true,
      process: (batch) => (fs.appendFileSync(path.join(folder, 'audit'), '.'), batch),
    })),
  ],
  'a processor that claims to be pure, but warns only once': [
    'isPure',
    processor(() => {
      const warnings = [{ severity: 'warning', code: 'OLD_OPTION', message: 'this option is old' }];
      return {
        isPure: true,
        process: (batch, context) => (warnings.splice(0).forEach((each) => context.report(each)), batch),
      };
    }),
  ],

  'a storage that ignores offsets': [
    'any range',
    storageFile((file) => ({ read: (_, length) => file.read(0, length) })),
  ],
  'a storage with its own code for a missing file': [
    'missing one',
    storage((real) => ({
      open: (name) => real.open(name).catch(() => Promise.reject(new RowmillError('NO_SUCH_KEY', 'none'))),
    })),
  ],
  'a storage that writes in place': [
    'only once it is committed',
    storage((_, folder) => ({
      async stage(name) {
        const file = path.join(folder, name);
        fs.writeFileSync(file, '');
        return {
          write: async (bytes) => fs.appendFileSync(file, bytes),
          prepare: nothing,
          commit: nothing,
          abort: nothing,
        };
      },
    })),
  ],
  'a storage whose versions are sizes': [
    'have a version',
    storageFile((file) => ({ version: `${file.size}` })),
  ],
  'a storage that reads on in a newer file': [
    'have a version',
    storage((real, folder) => ({
      async open(name) {
        const read = async (at, length) => fs.readFileSync(path.join(folder, name)).subarray(at, at + length);
        return changed(await real.open(name), { read, assertUnchanged: nothing });
      },
    })),
  ],
  'a storage that lists folders as files': [
    'has list',
    storage((real) => ({
      list: async (folder) => (await real.list(folder)).map(({ name }) => ({ name, isFolder: false })),
    })),
  ],
  'a storage that finds every folder': ['hasFolder', storage(() => ({ hasFolder: async () => true }))],
  'a storage that publishes only once': [
    'has publish',
    storage((real) => {
      let calls = 0;
      return { publish: async (name, committable) => calls++ === 0 && real.publish(name, committable) };
    }),
  ],
  'a storage that discards everything': [
    'has discard',
    storage((real) => ({ discard: (folder) => real.discard(folder, () => true) })),
  ],
  'a storage that leaves empty folders': [
    'has remove',
    storage((_, folder) => ({ remove: async (name) => fs.rmSync(path.join(folder, name), { force: true }) })),
  ],
  'a storage whose swaps all succeed': [
    'has swap',
    storage((real) => ({ swap: (...given) => real.swap(...given).then(() => true) })),
  ],
  'a storage that ignores its notes': [
    'last checkpoint',
    storage((real) => ({ stage: (name) => real.stage(name) })),
  ],
  'a storage that names a file without its folder': [
    'name of its own',
    storage(() => ({ identify: async (name) => path.basename(name) })),
  ],

  'a store that keeps one letter of each batch': [
    'every rejected row',
    storeWriter((real) => ({ write: (letters) => real.write(letters.slice(0, 1)) })),
  ],
  'a store that tells letters apart by their run': [
    'rejects it again',
    storeWriter((real) => ({
      write: (letters) => real.write(letters.map((letter) => ({ ...letter, file: letter.run }))),
    })),
  ],
  'a store that never takes letters back': [
    'takes back only those',
    storeWriter((real) => ({ prepare: () => real.prepare().then(real.commit) })),
  ],
  'a store that waits for its close to write': [
    'takes back only those',
    storeWriter((real) => ({
      prepare: nothing,
      close: () => real.prepare().then(real.commit).then(real.close),
    })),
  ],
  'a store that takes committed letters back': [
    'checkpointed run is resumed',
    storeWriter((real) => {
      let commits = 0;
      return { commit: () => commits++ === 0 && real.commit() };
    }),
  ],
  'a store that encodes but never adopts': ['has encode', storeWriter(() => ({ adopt: undefined }))],
  'a store that keeps the letters that went through': [
    'takes out the rows',
    store((real) => ({ replay: (tables) => changed(real.replay(tables), { finish: nothing }) })),
  ],
  'a store that forgets where its letters were going': [
    "another destination's",
    storeWriter((real) => ({
      write: (letters) => real.write(letters.map((letter) => ({ ...letter, destination: undefined }))),
    })),
  ],
  'a store whose name changes': ['store keeps its name', store(changingName)],
};

const caseOf = ([words, cases]) => cases.find(({ name }) => name.includes(words));

test.each(Object.entries(BROKEN))('%s is caught', async (_, entry) => {
  await expect(caseOf(entry).run()).rejects.toMatchObject({ code: 'ERR_ASSERTION' });
});

test('every case has a component that fails it', () => {
  const entries = Object.values(BROKEN);
  const tried = new Set(entries.map((entry) => caseOf(entry).name));
  const all = new Set(entries.flatMap(([, cases]) => cases.map(({ name }) => name)));
  expect([...all].filter((name) => !tried.has(name))).toEqual([]);
});
