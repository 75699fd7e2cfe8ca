import { unescape } from 'node:querystring';
import { RowmillError } from '@rowmill/core';
import { type ClientSettings, HEADER_VALUE } from '../options.js';

/** Gives the headers that only a URL's own origin may see: the user's, and those of `auth` or of the URL's userinfo. */
export function privateHeaders(
  settings: ClientSettings,
  { username, password }: URL,
): Record<string, string> {
  const { auth, headers = {}, environment = (name: string) => process.env[name] } = settings;
  const all = Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), String(value)]),
  );
  const refuse = (variable: string, problem: string) =>
    new RowmillError('CONFIG_INVALID', `the environment variable ${variable} ${problem}`);
  const valueOf = (variable?: string) => {
    const value = variable === undefined ? '' : environment(variable);
    if (variable !== undefined && !value) throw refuse(variable, 'is not set');
    return value ?? '';
  };
  const lineOf = (variable: string) => {
    // A secret that was read from a file often ends in a line break.
    const value = valueOf(variable).trim();
    if (!HEADER_VALUE.test(value)) throw refuse(variable, 'must be one line of ASCII');
    return value;
  };

  if (username || password) all.authorization = basic(unescape(username), unescape(password));
  if (auth?.type === 'bearer') all.authorization = `Bearer ${lineOf(auth.token_env)}`;
  if (auth?.type === 'header') all[auth.name.toLowerCase()] = lineOf(auth.value_env);
  if (auth?.type === 'basic')
    all.authorization = basic(auth.username ?? valueOf(auth.username_env), valueOf(auth.password_env));
  return all;
}

function basic(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}
