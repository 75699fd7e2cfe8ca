export { FileSystemError, PathValidationError } from './errors.js';
export { FileSink } from './file-sink.js';
export { FileSource } from './file-source.js';
export { LocalFileSystem } from './local-file-system.js';
export { PathValidator } from './path-validator.js';
export { default } from './plugin.js';
export type { ByteStream } from './spool.js';
export { StandardStreams } from './standard-streams.js';
export { StreamSource } from './stream-source.js';
