import type { KeyPath } from '@rowmill/core';
import { type ConfigProblem, OptionText } from '@rowmill/yaml-config';
import { usageError } from '../exit.js';
import { execute, type RunArguments } from './execute.js';

export interface CopyArguments extends RunArguments {
  readonly from: string;
  readonly to: string;
  readonly fromFormat?: string;
  readonly toFormat?: string;
  readonly read?: string[];
  readonly write?: string[];
}

/** A pipeline with no file: the arguments become its description, and are checked like any other. */
export function copy(args: CopyArguments): Promise<number> {
  const content = {
    version: 1,
    source: {
      type: 'file',
      path: args.from,
      format: { ...optionsIn(args.read, '--read'), type: args.fromFormat },
    },
    sink: {
      type: 'file',
      path: args.to,
      format: { ...optionsIn(args.write, '--write'), type: args.toFormat },
    },
  };
  return execute(args, {
    load: () => Promise.resolve({ content, folder: process.cwd() }),
    wordProblem: ({ path, message }: ConfigProblem) => `${argumentFor(path)}: ${message}`,
  });
}

function optionsIn(pairs: string[] = [], flag: string): Record<string, OptionText> {
  const texts = new Map<string, string[]>();
  for (const pair of pairs) {
    const [, key, text] = /^([\w-]+)=(.*)$/s.exec(pair) ?? [];
    if (!key || key === 'type')
      throw usageError(`${flag} takes an option of the format as KEY=VALUE, such as delimiter=";"`);
    texts.set(key, [...(texts.get(key) ?? []), text]);
  }
  return Object.fromEntries([...texts].map(([key, given]) => [key, new OptionText(given)]));
}

function argumentFor([end, key, option]: KeyPath): string {
  const [side, optionFlag] = end === 'source' ? ['from', '--read'] : ['to', '--write'];
  if (key !== 'format') return side.toUpperCase();
  return option === undefined || option === 'type' ? `--${side}-format` : `${optionFlag} ${option}`;
}
