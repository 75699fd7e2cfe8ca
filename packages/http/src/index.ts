export { HttpFileSystem } from './files/http-file-system.js';
export type { HttpOptions, RestOptions } from './options.js';
export { default } from './plugin.js';
export { RestSource } from './rest/rest-source.js';
