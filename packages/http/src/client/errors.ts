// No message here quotes the server, or has a cause that might. An error page can repeat the request, token and all.
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import { codeOf, RowmillError } from '@rowmill/core';

interface Details {
  readonly status?: number;
  /** Whether the same request may succeed later. */
  readonly isPassing?: boolean;
  /** The seconds that the server asked to be left alone for. */
  readonly retryAfter?: number;
}

/** The failure of a request. The client does its own retrying, so a checkpointed run is told not to. */
export class HttpError extends RowmillError {
  override readonly name = 'HttpError';

  constructor(
    code: string,
    message: string,
    file: string,
    readonly details: Details = {},
  ) {
    super(code, message, { file, retryable: false });
  }
}

const ADVICE: Record<number, string> = {
  400: ' Check the parameters.',
  401: ' Check auth.',
  403: " Check auth, and that the URL's signature has not expired.",
  404: ' Check the URL.',
};

export function statusError({ statusCode: status = 0, headers }: IncomingMessage, file: string): HttpError {
  const answer = `the server answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const code = status === 404 || status === 410 ? 'FILE_NOT_FOUND' : 'READ_FAILED';
  return new HttpError(code, `${answer}.${ADVICE[status] ?? ''}`, file, {
    status,
    isPassing: status === 408 || status === 429 || status >= 500,
    retryAfter: secondsToWait(headers['retry-after'], headers.date),
  });
}

/** Reads `Retry-After`. A date is compared with the server's own clock, since this machine's may differ. */
function secondsToWait(retryAfter = '', date = ''): number | undefined {
  if (/^\d+(\.\d+)?$/.test(retryAfter)) return Number(retryAfter);
  return (Date.parse(retryAfter) - (Date.parse(date) || Date.now())) / 1000 || undefined;
}

export function connectionError(cause: unknown, file: string): Error {
  if (cause instanceof RowmillError) return cause;
  const code = codeOf(cause) ?? 'unknown';
  const failed = (message: string, isPassing = false) =>
    new HttpError('CONNECTION_FAILED', message, file, { isPassing });
  if (/CERT|SIGNATURE|ISSUER/.test(code))
    return failed(
      `the server's certificate is not trusted (${code}). For a private authority, set NODE_EXTRA_CA_CERTS.`,
    );
  if (/^(EPROTO|ERR_SSL)/.test(code))
    return failed(`no secure connection could be made (${code}). Check the URL's scheme and port.`);
  if (code === 'ENOTFOUND') return failed('there is no such host. Check the URL.');
  const isLost = code === 'ECONNRESET' || code === 'EPIPE';
  return failed(
    isLost ? 'the connection broke before the answer was whole.' : `the connection failed (${code}).`,
    true,
  );
}
