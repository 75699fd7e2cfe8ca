export { decodeGroup } from './decode-group.js';
export { emptyFooter, encodeGroup, encodeTable } from './encode-group.js';
