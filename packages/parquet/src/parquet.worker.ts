export { decodeGroup } from './codec/decode-group.js';
export { emptyFooter, encodeGroup } from './encode-group.js';
