import { ValidationResult } from '@rowmill/core';
import { RunResult } from '@rowmill/engine';
import { ConfigLoader, wordProblem, YamlReader } from '@rowmill/yaml-config';
import { EXIT } from '../exit.js';
import { Terminal } from '../output/terminal.js';
import { build, type Description, execute, type OutputArguments, type RunArguments } from './execute.js';

function described(file: string): Description {
  return { load: () => new ConfigLoader(new YamlReader()).load(file), wordProblem };
}

export function run(args: RunArguments & { pipeline: string }): Promise<number> {
  return execute(args, described(args.pipeline));
}

export async function validate(args: OutputArguments & { pipeline: string }): Promise<number> {
  const terminal = new Terminal(args.logLevel);
  if (!(await build(args, described(args.pipeline), terminal))) return EXIT.configuration;
  terminal.say(`${args.pipeline} is valid.`);
  if (args.json) terminal.json(new RunResult(new Map(), new ValidationResult()));
  return EXIT.success;
}
