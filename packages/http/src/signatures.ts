// A query can say which data is meant, as `day=2` does, or only grant access to it, as a signature does. Saved state must
// tell the first kind apart, and ignore the second. Nothing but their names shows which is which.
import { createHash } from 'node:crypto';

const SIGNATURE =
  /^(x-(amz|goog|oss|obs)-.*|sig|.*signature|.*hmac|exp|expires?|expires_at|expiry|policy|key-pair-id|(aws|oss)accesskeyid|googleaccessid|(access|auth|api|security)[_-]?(token|key)|jwt|hdnts|__token__)$/i;
/** Azure's shared access signatures have names so short that they count only beside `sv` and `sig`. */
const AZURE = /^(sv|ss|srt|sp|se|st|spr|sr|si|sip|sdd|sk(oid|tid|t|e|s|v))$/;
/** These are signatures more often than not, but some servers choose the file by them. */
const DOUBTFUL = /^(token|auth|secret|nonce|md5|hash)$/i;

export function hashOf(parts: unknown): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}

/**
 * Sorts out a URL's query parameters: `naming` are those that say which data is meant, and `doubtful` those that may.
 * @param signatures More names that only grant access.
 */
export function paramsOf({ searchParams }: URL, signatures: readonly string[] = []) {
  const isAzure = searchParams.has('sv') && searchParams.has('sig');
  const params = [...searchParams]
    .filter(([name]) => !SIGNATURE.test(name) && !signatures.includes(name) && !(isAzure && AZURE.test(name)))
    .sort(([a], [b]) => Number(a > b) - Number(a < b));
  return {
    naming: params.filter(([name]) => !DOUBTFUL.test(name)),
    doubtful: params.filter(([name]) => DOUBTFUL.test(name)),
  };
}
