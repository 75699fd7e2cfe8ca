import { createHash } from 'node:crypto';
import type { Staging } from '@rowmill/core';
import own from '@rowmill/engine/package.json' with { type: 'json' };
import type { Settings, Table } from '../options.js';
import type { PipelineIdentity } from './jobs.js';

export function hashOf(value: unknown): string {
  const text = JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? String(part) : part));
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

export function identityOf(table: Table, settings: Settings): PipelineIdentity {
  const { name, allowsOverlap, fingerprint, codeFingerprint, haltOn, onError, deadLetter } = settings;
  const policy = [haltOn, onError, deadLetter && [deadLetter.omit, deadLetter.maxRows]];
  return {
    name: allowsOverlap ? undefined : name,
    hash: hashOf([own.version, table.name, fingerprint, codeFingerprint, policy]),
  };
}

/** With `verify` passed, the sink has a staging. */
export function stagingOf(
  table: Table,
  settings: Settings,
): PipelineIdentity & { owner: string; staging: Staging } {
  const identity = identityOf(table, settings);
  const owner = identity.name ?? identity.hash;
  return { ...identity, owner, staging: table.sink?.staging?.(owner) as Staging };
}
