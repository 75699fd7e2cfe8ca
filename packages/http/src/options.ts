import * as z from 'zod';
import { spellingOptions } from '@rowmill/columns/options';
import {
  type CheckedOptionsOf,
  durationOption,
  isWebUrl,
  type OptionsOf,
  timeoutOption,
} from '@rowmill/core/advanced';

const name = z.string().min(1);
const keyPath = z
  .string()
  .regex(/^[^.]+(\.[^.]+)*$/, 'must be keys with dots between them, such as meta.next');
const scalar = z.union([z.string(), z.number(), z.bigint(), z.boolean()]);
const variable = z.string().regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable');

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
export const HEADER_VALUE = /^[\t\x20-\x7e]*$/;
/** These headers decide which bytes come back, so a user's value could spoil a download. */
const OWN_HEADERS = /^(accept-encoding|content-length|transfer-encoding|range|if-.*)$/i;

const headers = z.record(z.string(), scalar).superRefine((all, context) => {
  for (const [key, value] of Object.entries(all)) {
    const complain = (message: string) => context.addIssue({ code: 'custom', path: [key], message });
    if (!HEADER_NAME.test(key)) complain("is not a header's name");
    else if (/^authorization$/i.test(key))
      complain('holds a secret. Use auth, which takes it from a variable.');
    else if (OWN_HEADERS.test(key)) complain('is a header that Rowmill sets itself');
    else if (!HEADER_VALUE.test(String(value))) complain('must be one line of ASCII');
  }
});

const auth = z.discriminatedUnion(
  'type',
  [
    z.strictObject({ type: z.literal('bearer'), token_env: variable }),
    z
      .strictObject({
        type: z.literal('basic'),
        username: name.optional(),
        username_env: variable.optional(),
        password_env: variable.optional(),
      })
      .refine(
        (given) => (given.username === undefined) !== (given.username_env === undefined),
        'needs either username or username_env',
      )
      .refine((given) => given.username_env ?? given.password_env, 'needs password_env'),
    z.strictObject({
      type: z.literal('header'),
      name: z.string().regex(HEADER_NAME, "must be a header's name"),
      value_env: variable,
    }),
  ],
  'must be bearer, basic or header',
);

const clientOptions = z.strictObject({
  auth: auth
    .optional()
    .describe('How to sign in: bearer, basic or header, with the variable that holds the secret'),
  headers: headers.optional().describe('Headers to send with each request'),
  timeout: timeoutOption.optional().describe('How long the server may stay silent. By default, 60s'),
  retries: z
    .int()
    .min(0)
    .max(100)
    .optional()
    .describe('How often a failed request is repeated. By default, 5'),
  max_retry_after: timeoutOption
    .optional()
    .describe('The longest Retry-After that is waited for. By default, 5m'),
});

export const httpOptions = clientOptions.extend({
  signature_params: z
    .array(name)
    .optional()
    .describe('More query parameters that only grant access, and that only_new therefore ignores'),
  accept_html: z.boolean().optional().describe('Whether a file that the server labels as HTML is read'),
  require_length: z
    .boolean()
    .optional()
    .describe("Whether a body is refused if a cut in it can't be noticed, as it is by default"),
});

const TYPES = ['none', 'link_header', 'next_url', 'cursor', 'offset', 'page'];
const UNKNOWN_TYPE = `must be one of: ${TYPES.join(' ')}`;
const sized = { param: name, size_param: name.optional(), size: z.int().min(1).optional() };
const paginate = z
  .discriminatedUnion(
    'type',
    [
      z.strictObject({ type: z.literal('none') }),
      z.strictObject({ type: z.literal('link_header') }),
      z.strictObject({ type: z.literal('next_url'), from: keyPath }),
      z.strictObject({ type: z.literal('cursor'), from: keyPath, has_more: keyPath.optional(), ...sized }),
      z.strictObject({ type: z.literal('offset'), ...sized }),
      z.strictObject({ type: z.literal('page'), ...sized, start: z.int().min(0).optional() }),
    ],
    UNKNOWN_TYPE,
  )
  .refine(
    (given) => !('param' in given) || (given.size === undefined) === (given.size_param === undefined),
    'needs both size_param and size, or neither',
  );

export const restOptions = clientOptions
  .extend({
    url: z
      .string()
      .refine((url) => isWebUrl(url) && URL.canParse(url), 'must be an http:// or https:// URL')
      .describe("The first page's URL"),
    method: z.enum(['GET', 'POST', 'get', 'post']).optional().describe('By default, GET'),
    query: z
      .record(z.string(), z.union([scalar, z.array(scalar)]))
      .optional()
      .describe("Parameters to add to the URL's query"),
    body: z.record(z.string(), z.unknown()).optional().describe('What a POST sends, as JSON'),
    params_in: z
      .enum(['query', 'body'])
      .optional()
      .describe('Where the parameters of paginate and incremental go. By default, in the query'),
    records: keyPath
      .or(z.literal('.'))
      .optional()
      .describe("The keys that lead to a page's rows. By default the page itself is their list"),
    null_is_empty: z.boolean().optional().describe('Whether null in place of the rows is an empty page'),
    parent_fields: z
      .record(z.string(), keyPath)
      .optional()
      .describe('Columns to add, each with its key in the enclosing record'),
    flatten: z.boolean().optional().describe('Whether the keys of nested objects become dotted columns'),
    ...spellingOptions,
    // The union only tells editors of both forms. Its last member lets a wrong value on to where it is explained.
    paginate: z
      .union([z.enum(['none', 'link_header']), paginate, z.unknown()])
      .refine((given) => typeof given !== 'string' || TYPES.includes(given), {
        message: UNKNOWN_TYPE,
        abort: true,
      })
      .transform((given) => (typeof given === 'string' ? { type: given } : given))
      .pipe(paginate)
      .describe('How to get the next page: none, link_header, next_url, cursor, offset or page'),
    total: keyPath.optional().describe('The keys that lead to the number of rows in all the pages'),
    total_header: name.optional().describe('The header that has that number instead'),
    incremental: z
      .strictObject({
        cursor: keyPath.describe('A key of the rows that grows whenever one changes'),
        param: name.describe('The parameter that asks for the rows since a value'),
        lookback: durationOption.optional().describe('How far behind the saved cursor to start'),
        key: z
          .union([name, z.array(name).min(1)])
          .optional()
          .describe('For a sink that appends: the columns that identify a row'),
        unit: z.enum(['s', 'ms']).optional().describe('For a cursor that is a Unix time: its unit'),
      })
      .optional()
      .describe('Reads only the rows since the last run'),
    requests_per_second: z.number().min(0.001).optional().describe('The most requests in a second'),
  })
  .superRefine((given, context) => {
    const refuse = (isWrong: unknown, key: string, message: string) =>
      isWrong && context.addIssue({ code: 'custom', path: [key], message });
    const isPost = given.method?.toUpperCase() === 'POST';
    const hasParams = 'param' in given.paginate || given.incremental;
    refuse(given.body && !isPost, 'body', 'needs method: POST');
    refuse(given.params_in === 'body' && !isPost, 'params_in', 'needs method: POST to be body');
    refuse(given.params_in && !hasParams, 'params_in', 'needs a param in paginate or incremental');
    refuse(given.total && given.total_header, 'total_header', "can't be given with total");
  });

interface InCode {
  /** Gives the value of a variable that `auth` names. By default, it looks in `process.env`. */
  readonly environment?: (name: string) => string | undefined;
}

/** The options of an `HttpFileSystem`: those of the `http` storage, with the top-level keys in camel case. */
export type HttpOptions = OptionsOf<typeof httpOptions> & InCode;

/** The options of a `RestSource`: those of the `rest` source, with the top-level keys in camel case. */
export type RestOptions = OptionsOf<typeof restOptions> &
  InCode & { readonly paginate: z.input<typeof paginate> | 'none' | 'link_header' };

export type ClientSettings = CheckedOptionsOf<typeof clientOptions> & InCode & { requestsPerSecond?: number };
export type HttpSettings = CheckedOptionsOf<typeof httpOptions>;
export type RestSettings = z.output<typeof restOptions>;

/** Picks the options that the JSON reader takes. */
export function jsonOptionsOf(options: RestSettings) {
  const { records = '.', parent_fields, flatten, decimal_mark, date_order } = options;
  return { records, parent_fields, flatten, decimal_mark, date_order };
}
