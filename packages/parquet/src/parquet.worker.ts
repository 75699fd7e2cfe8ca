export { decodeGroup } from './codec/decode-group.js';
export { encodeGroup } from './codec/encode-group.js';
