export { decodeGroup } from './codec/decode-group.js';
export { emptyFooter, encodeGroup, encodeTable } from './encode-group.js';
