import type { Staging } from '@rowmill/core/advanced';
import type { Folder } from './folder.js';
import { readManifest } from './manifest.js';
import { hintsFor, OWN_FOLDER, ownerTag, tagOf } from './tags.js';

/**
 * Keeps a distributed run's notes as hidden files beside a folder's manifest. A split's parts are staged like any
 * others.
 */
export function notesIn(folder: Folder, owner: string): Omit<Staging, 'openSplit' | 'openTarget'> {
  const tag = (id: string) => tagOf({ id, owner });
  const fileOf = (name: string) =>
    OWN_FOLDER + (name === 'run' ? `run-${ownerTag(owner)}` : `note-${name.replace(/^[\da-f-]{36}/, tag)}`);
  return {
    write: async (name, bytes) =>
      void (await folder.storage.swap(folder.path + fileOf(name), bytes, undefined, hintsFor(fileOf(name)))),
    read: async (name) => (await folder.read(fileOf(name)))?.bytes,
    isPublished: async (run) => (await readManifest(folder))?.runs.includes(tag(run)) ?? false,
    discard: (run) => folder.discard((other) => other === tag(run)),
    clear: () => folder.remove([fileOf('run')]),
  };
}
