import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { DataType } from 'apache-arrow';
import { acceptTypesOfOtherCopies } from '@rowmill/columns';
import { quoted, RowmillError } from '@rowmill/core';
import own from '@rowmill/yaml-config/package.json' with { type: 'json' };

const ARROW = 'apache-arrow';

type Manifest = { version?: string } & Partial<Record<'dependencies' | 'peerDependencies', object>>;

/**
 * Makes the copies of Arrow that a user's module may have loaded safe to exchange tables with, or refuses the module.
 * @param provided The file of the copy that it gets if it has none.
 */
export async function admitArrow(reference: string, file: string, provided?: string): Promise<void> {
  const folders = createRequire(file).resolve.paths(ARROW) ?? [];
  const nearest = (...parts: string[]) =>
    folders.map((folder) => path.join(folder, ...parts)).find((each) => existsSync(each));
  const read = (manifest?: string) =>
    (manifest ? JSON.parse(readFileSync(manifest, 'utf8')) : {}) as Manifest;
  const installed = nearest(ARROW, 'package.json');
  const { version = '' } = read(installed);
  const wanted = own.peerDependencies[ARROW];
  const [[major, minor], [wantedMajor, leastMinor]] = [version, wanted.slice(1)].map((text) =>
    text.split('.').map(Number),
  );
  // Older releases don't know each other's tables, and later ones may lay them out differently.
  const isUsable = major === wantedMajor && minor >= leastMinor;
  const { dependencies, peerDependencies } = read(nearest('..', 'package.json'));
  if (installed && !isUsable && ARROW in { ...dependencies, ...peerDependencies }) {
    const message = `${quoted(reference)} brings ${ARROW} ${version}, but Rowmill needs ${wanted}. Use a release of it that has that.`;
    throw new RowmillError('CONFIG_INVALID', message);
  }

  for (const beside of [isUsable && installed, provided]) {
    for (const build of beside
      ? ['type.mjs', 'type.js'].map((name) => path.join(path.dirname(beside), name))
      : []) {
      if (existsSync(build))
        acceptTypesOfOtherCopies(
          ((await import(pathToFileURL(build).href)) as { DataType: typeof DataType }).DataType,
        );
    }
  }
}
