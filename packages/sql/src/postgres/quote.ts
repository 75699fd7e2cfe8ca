import { refuseName } from '../failures.js';

const LONGEST_NAME = 63;

export function quote(name: string): string {
  if (Buffer.byteLength(name) > LONGEST_NAME)
    refuseName(name, `is longer than the ${LONGEST_NAME} bytes that PostgreSQL keeps`);
  if (name === '' || name.includes('\0')) refuseName(name, 'is empty or has a NUL');
  return `"${name.replaceAll('"', '""')}"`;
}
