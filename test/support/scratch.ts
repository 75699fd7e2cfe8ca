import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach } from '@jest/globals';

/** A new folder for each test of the file. */
export function useScratch() {
  const scratch = {
    folder: '',
    at: (name) => path.join(scratch.folder, name),
    read: (name) => fs.readFileSync(scratch.at(name), 'utf8'),
    list: (name = '') => [...fs.readdirSync(scratch.at(name))].sort(),
    write(name, content) {
      fs.mkdirSync(path.dirname(scratch.at(name)), { recursive: true });
      fs.writeFileSync(scratch.at(name), content);
      return scratch.at(name);
    },
  };
  beforeEach(
    () => void (scratch.folder = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'rowmill-test-')))),
  );
  afterEach(() => fs.rmSync(scratch.folder, { recursive: true, force: true }));
  return scratch;
}
