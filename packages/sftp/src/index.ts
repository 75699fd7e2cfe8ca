export type { SftpOptions } from './options.js';
export { default } from './plugin.js';
export { SftpFileSystem } from './sftp-file-system.js';
