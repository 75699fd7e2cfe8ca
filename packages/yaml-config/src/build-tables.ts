import type { KeyPath } from '@rowmill/core/advanced';
import { Assembly, type BuiltTable, variablesOf } from './assembly.js';
import { checkPipeline, type PipelinePlan } from './check/check-pipeline.js';
import { ComponentChecker, type Planned } from './check/component-checker.js';
import { nameSheets } from './check/name-sheets.js';
import type { ExpandedDocument } from './each-table/expanded-document.js';
import type { Mapping } from './mapping.js';
import { type Opened, problemsOf } from './opened.js';
import { References } from './references/references.js';

/**
 * Checks a document, and builds its tables. It gives nothing if an unknown value keeps them from being built.
 * @param newFile The sink that takes a replay's rows, which is checked along with the document.
 */
export async function buildTables(document: ExpandedDocument, opened: Opened, newFile?: Mapping) {
  const { userCode, registry, runtime, environment } = opened;
  const references = new References(document, runtime.params, environment);
  if (document.expansion) opened.addRedaction(references.redactor.redact);
  const { complain, stopAtProblems } = problemsOf(document, references.redactor.redact, opened.problems);
  const { buildsSinks = true } = runtime;
  const isNeeded = (path: KeyPath) => buildsSinks || !isSinkOption(path);
  references.checkParams(complain);
  // Without one of its plugins, the file's types would be called unknown.
  if (references.hasUnknownUnder(['plugins'])) {
    references.checkValues(complain, isNeeded, ['plugins']);
    return void stopAtProblems();
  }
  const { content } = references;
  const plan = checkPipeline({ ...document, content }, registry, complain);
  references.checkValues(complain, isNeeded);
  const to =
    newFile === undefined
      ? undefined
      : new ComponentChecker(registry, complain).check(registry.all('sinks'), newFile, ['--to'], 'writer');
  for (const { path, name } of environment ? componentsOf(plan, buildsSinks).flatMap(variablesOf) : []) {
    if (!environment?.[name]) complain(path, `the environment variable ${name} is not set`);
  }
  stopAtProblems();
  if (references.isUnchecked(isNeeded)) return undefined;

  const context = {
    load: (reference: string) => userCode.load(reference),
    folder: document.folder,
    environment: (name: string) => environment?.[name] ?? '',
    shared: opened.shared,
    locate: document.locate?.bind(document),
  };
  const assembly = new Assembly(context, environment !== undefined, references, complain);
  const built: BuiltTable[] = [];
  const sheets = nameSheets(plan.tables, document.folder, document.expansion !== undefined);
  for (const table of sheets.tables) built.push(await assembly.buildTable(table, buildsSinks));
  const findings = [...(document.expansion?.findings ?? []), ...sheets.findings];
  return { plan, built, to, findings, assembly, references, complain, stopAtProblems };
}

/** A sink's `type` is needed even where the sink is not built. */
function isSinkOption(path: KeyPath): boolean {
  const [key, option] = path[0] === 'tables' ? path.slice(2) : path;
  return key === 'sink' && option !== 'type';
}

/** The sources, processors and sinks whose types were found, even if other types were not. */
function componentsOf({ tables }: PipelinePlan, withSinks: boolean): Planned<unknown>[] {
  return tables
    .flatMap(({ source, processors, sink }) => [source, ...processors, withSinks && sink])
    .filter((each) => typeof each === 'object')
    .flatMap((each): Planned<unknown>[] => (each.storage ? [each, each.storage] : [each]));
}
