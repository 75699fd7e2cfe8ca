export { default } from './plugin.js';
export { ZipReader } from './zip-reader.js';
