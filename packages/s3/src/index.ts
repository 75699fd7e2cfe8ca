export type { S3Options } from './options.js';
export { default } from './plugin.js';
export { S3FileSystem } from './s3-file-system.js';
