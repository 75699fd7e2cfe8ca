// What a `module` condition names must be an ES module.
export { default } from './yauzl.bundled.cjs';
