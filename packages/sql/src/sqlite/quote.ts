import { refuseName } from '../failures.js';

export function quote(name: string): string {
  if (name.includes('\0')) refuseName(name, 'has a NUL');
  return `"${name.replaceAll('"', '""')}"`;
}
