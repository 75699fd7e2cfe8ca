import arrow from '@rowmill/arrow/plugin';
import { type PluginManifest, Registry } from '@rowmill/core';
import csv from '@rowmill/csv/plugin';
import files from '@rowmill/files/plugin';
import json from '@rowmill/json/plugin';
import parquet from '@rowmill/parquet/plugin';
import processors from '@rowmill/processors/plugin';
import sql from '@rowmill/sql/plugin';
import xlsx from '@rowmill/xlsx/plugin';
import { FIRST_PARTY } from '@rowmill/yaml-config';
import zip from '@rowmill/zip/plugin';
import { shareArrowTypes } from './arrow-copies.js';
import { installedPackage, isInstalled } from './packages.js';

/** The bundle has a copy of each of these plugins, because the installed package takes much longer to load. */
const BUNDLED = [files, csv, parquet, json, xlsx, arrow, zip, processors, sql];

/** These plugins take time to load, so each is left out unless some text in the pipeline is one of its types or URLs. */
const ON_DEMAND = {
  '@rowmill/s3': () => import('@rowmill/s3/plugin'),
  '@rowmill/http': () => import('@rowmill/http/plugin'),
  '@rowmill/sftp': () => import('@rowmill/sftp/plugin'),
  '@rowmill/duckdb': () => import('@rowmill/duckdb/plugin'),
};

/** Returns a registry of the bundled copies of the installed plugins, for looking up names without loading anything. */
export function builtInRegistry(): Registry {
  return new Registry(BUNDLED.filter(({ name }) => isInstalled(name)));
}

/**
 * Returns a registry of Rowmill's own plugins that are installed.
 * @param description A pipeline's content. If it is given, the plugins that it can't be using are not loaded.
 */
export async function installedRegistry(description?: unknown): Promise<Registry> {
  const manifests = [...BUNDLED];
  for (const [name, load] of Object.entries(ON_DEMAND))
    if ((description === undefined || mentions(description, FIRST_PARTY[name])) && isInstalled(name))
      manifests.push((await load()).default);
  const registry = new Registry();
  for (const manifest of manifests) {
    const version = installedPackage(manifest.name)?.version;
    if (version)
      registry.register(version === manifest.version ? manifest : await otherRelease(manifest.name));
  }
  return registry;
}

/** Loads an installed plugin whose version differs from that of the bundled copy. */
async function otherRelease(name: string): Promise<PluginManifest> {
  await shareArrowTypes();
  return ((await import(`${name}/plugin`)) as { default: PluginManifest }).default;
}

/** Tells whether any text in a value is one of these names, or a URL with one as its scheme. */
function mentions(value: unknown, names: readonly string[]): boolean {
  if (typeof value === 'string') return names.includes(value.split(':', 1)[0].toLowerCase());
  return (
    typeof value === 'object' && value !== null && Object.values(value).some((each) => mentions(each, names))
  );
}

export { providedPackages } from './packages.js';
