import type { KeyPath } from '@rowmill/core/advanced';
import { choices, type Complain } from '../check/check-options.js';
import type { ExpandedDocument } from '../each-table/expanded-document.js';
import { isMapping, type Mapping } from '../mapping.js';
import { type Environment, Expander } from './expander.js';
import { VariableRedactor } from './redactor.js';
import { TableText } from './table-text.js';
import { mapLeaves, type Scalar, startsWith, Template } from './template.js';

/** Finds and checks all the references to params and variables in one pipeline's description. */
export class References {
  /** The description, with a `Template` in place of each text that contains `${`. */
  readonly content: Mapping;
  readonly redactor: VariableRedactor;
  readonly #templates: Template[] = [];
  /** The templates in which `${table}` is a reference. */
  readonly #withTable = new Set<Template>();
  readonly #expander: Expander;

  /**
   * @param environment The environment variables. If it is left out, as in `validate`, variables and required params
   * may stay unknown.
   */
  constructor(
    private readonly document: ExpandedDocument,
    private readonly given: Readonly<Record<string, string>> = {},
    private readonly environment?: Environment,
  ) {
    const { content, isLiteral } = document;
    this.#expander = new Expander(content.params, given, environment);
    const toTemplate = (leaf: unknown, path: KeyPath) => {
      const isReference = typeof leaf === 'string' && leaf.includes('${') && path[0] !== 'params';
      if (!isReference && !(leaf instanceof TableText)) return leaf;
      const { written, table, listed } = leaf instanceof TableText ? leaf : ({ written: leaf } as TableText);
      const expansion = this.#expander.expand(written, table);
      const template =
        listed === undefined
          ? new Template(path, written, expansion)
          : new Template(path, listed, { ...expansion, text: listed, readings: [listed] });
      if (table !== undefined && listed === undefined) this.#withTable.add(template);
      this.#templates.push(template);
      return template;
    };
    this.content = isLiteral ? content : (mapLeaves(content, toTemplate) as Mapping);
    this.redactor = new VariableRedactor(this.#templates, environment);
  }

  /** Whether an unknown value kept part of the description from being checked, so that nothing can be built. */
  isUnchecked(isNeeded: (path: KeyPath) => boolean): boolean {
    return this.#templates.some(({ isUnchecked, path }) => isUnchecked && isNeeded(path));
  }

  otherReadingAt(path: KeyPath): Scalar | undefined {
    return this.#under(path).find((template) => template.path.length === path.length)?.otherReading;
  }

  hasUnknownUnder(path: KeyPath): boolean {
    return this.#under(path).some(({ isUnknown }) => isUnknown);
  }

  hasVariableUnder(path: KeyPath): boolean {
    return this.#under(path).some(({ exemption, expansion }) => !exemption && expansion.variables.length > 0);
  }

  /** Reports params that are given but not declared, or required but not given, and references in keys. */
  checkParams(complain: Complain): void {
    const { params } = this.#expander;
    const { content, isLiteral } = this.document;
    for (const name of Object.keys(this.given).filter((each) => !params.has(each)))
      complain(
        ['params', name],
        `is given with --param, but is not declared. ${choices(name, [...params.keys()])}`,
      );
    for (const [name, { problems, isKnown }] of params) {
      for (const problem of problems) complain(['params', name], problem);
      if (this.environment && !isKnown && (content.params as Mapping)[name] === null)
        complain(['params', name], `has no default. Give it a value with --param ${name}=VALUE.`);
    }
    if (!isLiteral) this.#checkKeys(content, [], complain);
  }

  /**
   * Reports references that have no value, or that are in SQL. Call it after the options have been checked, since that
   * is what finds the options that hold SQL.
   * @param isNeeded Whether the variables that are used at a path must be set.
   */
  checkValues(complain: Complain, isNeeded: (path: KeyPath) => boolean, under: KeyPath = []): void {
    for (const template of this.#under(under)) {
      const { path, written, exemption, expansion } = template;
      if (exemption === 'sql' && this.#withTable.has(template))
        complain(path, "is SQL, where ${table} is not replaced. Write each table's own under tables.");
      if (exemption === 'sql' && this.#expander.hasReference(written))
        complain(
          path,
          'is SQL, where params and variables are not replaced. Write a :name placeholder, and give its value under parameters.',
        );
      if (exemption) continue;
      for (const problem of expansion.problems) complain(path, problem);
      for (const name of this.environment && isNeeded(path) ? expansion.variables : [])
        if (!this.environment?.[name]) complain(path, `the environment variable ${name} is not set`);
    }
  }

  #under(path: KeyPath): Template[] {
    return this.#templates.filter((template) => startsWith(template.path, path));
  }

  #checkKeys(value: unknown, path: KeyPath, complain: Complain): void {
    if (Array.isArray(value)) value.forEach((part, at) => this.#checkKeys(part, [...path, at], complain));
    for (const [key, part] of Object.entries(isMapping(value) ? value : {})) {
      const isListed = this.document.expansion !== undefined && path.length === 1 && path[0] === 'tables';
      if (!isListed && this.#expander.hasReference(key))
        complain(
          [...path, key],
          'is a key, and params and variables are only replaced in values. Write the name itself.',
        );
      this.#checkKeys(part, [...path, key], complain);
    }
  }
}
