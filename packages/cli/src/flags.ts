import { usageError } from './exit.js';

const SWITCHES = ['json', 'restart', 'force', 'source-moved', 'all-tables'];
/** yargs also accepts the name of a positional argument as an option, and then drops one of the two values. */
const POSITIONALS = ['from', 'to', 'pipeline', 'name', 'command'];

/**
 * Returns the value of an option that takes one, and refuses two that differ. yargs gives a list if an option is
 * repeated.
 */
export function single<Value>(name: string, given: Value | Value[]): Value {
  const [value, ...others] = new Set([given].flat() as Value[]);
  if (others.length > 0) throw usageError(`--${name} is given more than once. Keep the one that you mean.`);
  return value;
}

/** Refuses the spellings that yargs accepts and then drops, or reads as something else. */
export function refuseDroppedArguments(args: readonly string[], command: string): void {
  const switches = new Map<string, boolean>();
  for (const [at, arg] of args.entries()) {
    if (arg === '--' && at < args.length - 1)
      throw usageError('nothing may follow --. Write a path that starts with a dash as ./-name');
    const [, negation, name, text] = (/^--(no-)?([\w-]+)(?:=(.*))?$/s.exec(arg) ?? []) as (
      string | undefined
    )[];
    if (name === undefined) continue;
    if (POSITIONALS.includes(name) && !(['replay', 'rejects'].includes(command) && name === 'to'))
      throw usageError(`there is no option --${name}`);
    if (!SWITCHES.includes(name)) {
      if (negation) throw usageError(`there is no option --no-${name}`);
      continue;
    }
    if (text !== undefined && text !== 'true' && text !== 'false')
      throw usageError(`--${name} takes no value`);
    const isOn = !negation && text !== 'false';
    switches.set(name, single(name, [switches.get(name) ?? isOn, isOn]));
  }
}
