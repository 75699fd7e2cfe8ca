import { fileURLToPath } from 'node:url';
import own from '@rowmill/cli/package.json' with { type: 'json' };
import { Registry } from '@rowmill/core';
import csv from '@rowmill/csv/plugin';
import files from '@rowmill/files/plugin';
import json from '@rowmill/json/plugin';
import parquet from '@rowmill/parquet/plugin';
import processors from '@rowmill/processors/plugin';
import sql from '@rowmill/sql/plugin';
import xlsx from '@rowmill/xlsx/plugin';

/** The plugins that come with the command. It knows them only by their manifests. */
export function builtInRegistry(): Registry {
  return new Registry([files, csv, parquet, json, xlsx, processors, sql]);
}

/** With S3's too if that is installed, unless there is a description that doesn't mention it. */
export async function installedRegistry(description?: unknown): Promise<Registry> {
  const registry = builtInRegistry();
  if ((description === undefined || mentionsS3(description)) && isInstalled('@rowmill/s3'))
    registry.register((await import('@rowmill/s3/plugin')).default);
  return registry;
}

function mentionsS3(value: unknown): boolean {
  if (typeof value === 'string') return /^s3($|:)/.test(value);
  return typeof value === 'object' && value !== null && Object.values(value).some(mentionsS3);
}

/** For the packages that the command leaves out. */
export function isInstalled(name: string): boolean {
  try {
    return Boolean(import.meta.resolve(name));
  } catch {
    return false;
  }
}

/** The packages that come with the command, for users' modules to import, each with its file. */
export function providedPackages(): Record<string, string> {
  const names = Object.keys(own.dependencies).filter(
    (name) => name.startsWith('@rowmill/') || name === 'apache-arrow' || name === 'zod',
  );
  return Object.fromEntries(names.map((name) => [name, fileURLToPath(import.meta.resolve(name))]));
}
