import { parse } from 'node:path';
import { type BuildContext, isFailure, type Problem, type Registry, RowmillError } from '@rowmill/core';
import type { KeyPath, ListedTable } from '@rowmill/core/advanced';
import {
  Pipeline,
  recordFailedStart,
  type ReplayOptions,
  type RunEntry,
  type Settings,
  type TableChoice,
  type TableOptions,
} from '@rowmill/engine';
import { buildTables } from './build-tables.js';
import { hasPassword, refuseSavedPasswords, refuseSavedVariables } from './check/check-passwords.js';
import type { PlannedTable } from './check/check-pipeline.js';
import type { ConfigProblem } from './config-error.js';
import type { PipelineDocument } from './config-loader.js';
import { fingerprintOf } from './fingerprint.js';
import { Supervisor } from './guard/supervisor.js';
import { type Opened, problemsOf, redacting } from './opened.js';
import { withPlugins } from './plugins.js';
import { References } from './references/references.js';
import { skipIfUnknown, withValues } from './references/template.js';
import type { RuntimeOptions } from './runtime-options.js';
import { UserCode } from './user-code.js';

/** What a replay is asked to do. */
interface ReplayRequest extends Pick<ReplayOptions, 'table'> {
  /** The path of a new file for the rows. */
  readonly to?: string;
  /** The file is for `Pipeline.rejects`, so it may replace one, and the pipeline needn't be one that can be replayed. */
  readonly isToFix?: boolean;
}

/**
 * Makes pipelines from their descriptions. It owns the connections that they share, so close it after their runs.
 *
 * @example
 * const builder = new PipelineBuilder(new Registry([files, csv, parquet]));
 * const pipeline = await builder.build(await new ConfigLoader(new YamlReader()).load('pipeline.yaml'));
 * const result = await pipeline.run().finally(() => builder.close());
 */
export class PipelineBuilder {
  /** Watches the plugins and modules that this builder loads. */
  readonly supervisor = new Supervisor();
  readonly #redactions: ((text: string) => string)[] = [];
  readonly #shared = new Map<string, { resource: Promise<unknown>; close(resource: never): Promise<void> }>();

  /** @param provided Gives the packages that users' modules can import without installing them, each with its file. */
  constructor(
    private readonly registry: Registry,
    private readonly provided?: () => Record<string, string>,
  ) {}

  /**
   * Builds a document's pipeline. It fails with one `ConfigError` that lists every problem. It opens no data, except to
   * list the tables of `each_table`, which fails with the source's own error.
   */
  async build(document: PipelineDocument, runtime: RuntimeOptions = {}): Promise<Pipeline> {
    return (await this.#assemble(document, runtime, runtime.environment ?? process.env))
      ?.pipeline as Pipeline;
  }

  /** Builds a pipeline as `build` does, and also gives the options to call its `replay` with. */
  async buildReplay(
    document: PipelineDocument,
    { to, table, isToFix, ...runtime }: RuntimeOptions & ReplayRequest = {},
  ) {
    return (await this.#assemble(document, runtime, runtime.environment ?? process.env, {
      to,
      table,
      isToFix,
    })) as {
      pipeline: Pipeline;
      options: ReplayOptions;
    };
  }

  /** Builds a document as `build` does, but gives its tables' components and its workspace, as `diff` takes them. */
  async buildParts(document: PipelineDocument, runtime: RuntimeOptions = {}) {
    return (await this.#assemble(document, runtime, runtime.environment ?? process.env))?.parts as {
      tables: ReadonlyMap<string, TableOptions>;
      workspace: NonNullable<Settings['workspace']>;
    };
  }

  /** Fails as `build` would, but reads no environment variable, and so leaves out the components that need one. */
  async validate(document: PipelineDocument, { params }: Pick<RuntimeOptions, 'params'> = {}): Promise<void> {
    await this.#assemble(document, { params });
  }

  /** Enters the error that `build` failed with in the pipeline's record of runs, if its name can still be told. */
  async recordFailure(
    document: PipelineDocument,
    { params, environment = process.env, logger }: RuntimeOptions,
    command: RunEntry['command'],
    error: unknown,
  ): Promise<void> {
    const references = new References(document, params, environment);
    const name = withValues(references.content.name);
    if (!isFailure(error) || !name || typeof name !== 'string' || references.hasUnknownUnder(['name']))
      return;
    // The record's file is named after the pipeline.
    if (hasPassword(name)) return;
    const context = { folder: document.folder } as BuildContext;
    const workspace = await this.registry.all('workspaces').get('local')?.create({}, context);
    await recordFailedStart(
      { name: savedName(name, references), workspace, logger: logger && redacting(logger, this.redact) },
      command,
      new RowmillError(error.code, this.redact(error.message)),
    );
  }

  /** Lists the tables that a document's `each_table` takes. The document needs no sink. */
  async listTables(
    document: PipelineDocument,
    runtime: RuntimeOptions & Pick<TableChoice, 'mayMatchNothing'> = {},
  ): Promise<readonly ListedTable[]> {
    const opened = await this.#open(
      document,
      { ...runtime, buildsSinks: false },
      runtime.environment ?? process.env,
    );
    return (await expand(document, opened))?.tables ?? [];
  }

  /** The builder's registry, with the plugins that the document lists. Nothing else in it is checked. */
  async registryFor(document: PipelineDocument): Promise<Registry> {
    const { registry, references, problems } = await this.#open(document, {}, process.env);
    const { complain, stopAtProblems } = problemsOf(document, references.redactor.redact, problems);
    references.checkValues(complain, () => true, ['plugins']);
    stopAtProblems();
    return registry;
  }

  /** Gives a document's content with every param and variable replaced, even in patterns and SQL. It checks nothing. */
  expand(
    document: PipelineDocument,
    { params, environment = process.env }: RuntimeOptions = {},
  ): PipelineDocument['content'] {
    return withValues(new References(document, params, environment).content);
  }

  /** Puts `${env:NAME}` in place of the value of each variable that this builder's pipelines refer to. */
  readonly redact = (text: string): string => this.#redactions.reduce((each, redact) => redact(each), text);

  /** Closes everything, and then fails with the first error if there was one. */
  async close(): Promise<void> {
    const shared = [...this.#shared.values()];
    this.#shared.clear();
    const closings = shared.map((each) =>
      each.resource.then(
        (resource) => each.close(resource as never),
        () => undefined,
      ),
    );
    await Promise.allSettled(closings);
    await Promise.all(closings);
  }

  /** Finds a document's references, and loads its plugins. */
  async #open(
    document: PipelineDocument,
    runtime: RuntimeOptions,
    environment: RuntimeOptions['environment'],
  ): Promise<Opened> {
    const references = new References(document, runtime.params, environment);
    this.#redactions.push(references.redactor.redact);
    const problems: ConfigProblem[] = [];
    const { complain } = problemsOf(document, references.redactor.redact, problems);
    const userCode = new UserCode(document.folder, this.supervisor, this.provided);
    const { plugins } = references.content;
    const listed = (Array.isArray(plugins) ? (plugins as unknown[]) : []).map(
      (each) => skipIfUnknown(each) || withValues(each),
    );
    const registry = await withPlugins(this.registry, listed, userCode, complain);
    const addRedaction = (redact: (text: string) => string) => void this.#redactions.push(redact);
    return {
      references,
      userCode,
      registry,
      runtime,
      environment,
      problems,
      addRedaction,
      shared: this.#share,
    };
  }

  async #assemble(
    given: PipelineDocument,
    runtime: RuntimeOptions,
    environment?: RuntimeOptions['environment'],
    replay?: ReplayRequest,
  ) {
    const opened = await this.#open(given, runtime, environment);
    const document = given.content.each_table === undefined ? given : (await expand(given, opened))?.document;
    const newFile = { type: 'file', path: replay?.to, overwrite: replay?.isToFix === true };
    const parts =
      document && (await buildTables(document, opened, replay?.to === undefined ? undefined : newFile));
    if (!parts) return undefined;
    const { plan, built, to, findings, assembly, references, complain, stopAtProblems } = parts;
    const [{ redactor }, { userCode }, { buildsSinks = true }] = [references, opened, runtime];
    const [deadLetter, workspace] = [
      await assembly.build(plan.deadLetter),
      await assembly.build(plan.workspace),
    ];
    const { batch_size: batchSize, halt_on: haltOn, on_error: onError, cascade, checkpoint } = plan.settings;
    const options = { to: await assembly.build(to), table: replay?.table };
    if (plan.tables.some((table) => hasUnknownKey(table, references))) return void stopAtProblems();
    assembly.checkKeys(built, cascade);
    const keepsState = checkpoint || built.some(({ source }) => source?.increments);
    const saves = keepsState || runtime.isDistributed === true || built.length > 1;
    refuseSavedPasswords(plan, saves, complain);
    refuseSavedVariables(plan, saves, (path) => references.hasVariableUnder(path), complain);
    stopAtProblems();
    if (!built.every(({ isWhole }) => isWhole)) return undefined;

    const { logger, threads, limits } = runtime;
    const policy = { deadLetter, haltOn, onError: onError === 'log_and_continue' ? onError : undefined };
    const needsFingerprints = keepsState || runtime.isDistributed === true;
    const tables = new Map(
      built.map((table) => [
        table.name as string,
        {
          ...(table as TableOptions),
          fingerprint: needsFingerprints ? fingerprintOf(table.plan) : undefined,
        },
      ]),
    );
    const { name } = plan.settings;
    const pipeline = new Pipeline({
      logger: logger && redacting(logger, redactor.redact),
      redactor: redactor.hasSecrets ? redactor : undefined,
      threads,
      limits,
      workspace,
      tables,
      findings,
      cascade,
      batchSize,
      checkpoint,
      name: name && savedName(name, references),
      defaultName: document.file && parse(document.file).name,
      codeFingerprint: runtime.isDistributed ? userCode.fingerprint : undefined,
      ...policy,
    });
    const blamed = ({ table, part = 'sink' }: Partial<Problem> & { part?: string }) =>
      built.filter(({ name }) => name === table).flatMap((each) => [...each.plan.path, part]);
    await assembly.attempt(blamed, () =>
      pipeline.validate(runtime, runtime.isDistributed ? 'distribute' : buildsSinks ? 'run' : 'check'),
    );
    if (replay && !replay.isToFix) await assembly.attempt([], () => pipeline.validate(options, 'replay'));
    stopAtProblems();
    return { pipeline, options, parts: { tables, workspace } };
  }

  readonly #share: BuildContext['shared'] = <Resource>(
    key: string,
    open: () => Promise<Resource>,
    close: (resource: Resource) => Promise<void>,
  ) => {
    const entry = this.#shared.get(key) ?? { resource: open(), close };
    this.#shared.set(key, entry);
    return entry.resource as Promise<Resource>;
  };
}

/** The name under which a pipeline's state is saved, which must not reveal a variable's value. */
function savedName(name: string, references: References): string {
  return references.hasVariableUnder(['name']) ? references.redactor.pseudonym(name) : name;
}

async function expand(document: PipelineDocument, opened: Opened) {
  return (await import('./each-table/expand-each-table.js')).expandEachTable(document, opened);
}

/** Whether a name that one of the table's foreign keys depends on is not known yet. A lone table has its source's name. */
function hasUnknownKey({ path, name, columns, settings }: PlannedTable, references: References): boolean {
  const keys: KeyPath[] = [
    ...columns
      .filter(([, { foreignKey }]) => foreignKey)
      .map(([column]) => ['columns', column, 'foreign_key']),
    ...settings.foreign_keys.map((_, index) => ['foreign_keys', index]),
  ];
  if (keys.length > 0 && name === undefined) keys.push(['source']);
  return keys.some((each) => references.hasUnknownUnder([...path, ...each]));
}
