import { ValidationResult } from '@rowmill/core';
import { RunResult } from '@rowmill/engine';
import { ConfigLoader, wordProblem, YamlReader } from '@rowmill/yaml-config';
import { EXIT } from '../exit.js';
import { single } from '../flags.js';
import { Terminal } from '../output/terminal.js';
import {
  type Description,
  execute,
  type OutputArguments,
  type RunArguments,
  withBuilder,
} from './execute.js';
import { pairsIn } from './pairs.js';

export interface FileArguments {
  readonly pipeline: string;
  readonly param?: string[];
}

export function described({ pipeline, param }: FileArguments): Description {
  const params = Object.fromEntries(
    [...pairsIn(param, '--param')].map(([name, texts]) => [name, single(`param ${name}`, texts)]),
  );
  return { load: () => new ConfigLoader(new YamlReader()).load(pipeline), wordProblem, params };
}

export function run(args: RunArguments & FileArguments): Promise<number> {
  return execute(args, { ...described(args), recordedAs: 'run' });
}

export function check(args: RunArguments & FileArguments): Promise<number> {
  return execute(args, described(args), 'check');
}

export function validate(args: OutputArguments & FileArguments): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  const description = described(args);
  return withBuilder(args, description, terminal, async (builder, document) => {
    await builder.validate(document, description);
    terminal.say(`${args.pipeline} is valid.`);
    if (args.json) terminal.json(new RunResult(new Map(), new ValidationResult()));
    return EXIT.success;
  });
}
