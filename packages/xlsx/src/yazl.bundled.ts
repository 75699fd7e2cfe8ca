// What a `module` condition names must be an ES module.
import yazl from './yazl.bundled.cjs';

export const { ZipFile } = yazl as typeof import('yazl');
