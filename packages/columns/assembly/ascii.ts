export const SPACE: u32 = 0x20;
export const PLUS: u32 = 0x2b;
export const MINUS: u32 = 0x2d;
export const POINT: u32 = 0x2e;
export const ZERO: u32 = 0x30;
export const NINE: u32 = 0x39;
export const COLON: u32 = 0x3a;
export const UPPER_E: u32 = 0x45;
export const UPPER_T: u32 = 0x54;
export const UPPER_Z: u32 = 0x5a;
export const LOWER_E: u32 = 0x65;

export function byteAt(at: usize): u32 {
  return load<u8>(at);
}

/** Over 9 for a byte that is no digit. */
export function digitAt(at: usize): u32 {
  return byteAt(at) - ZERO;
}
