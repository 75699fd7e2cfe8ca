// This file knows the currency signs, the ISO 4217 codes and the percent sign.
import { addCurrencyStart, addStart } from './words';

export const PERCENT: u32 = 0x25;
const DOLLAR: u32 = 0x24;

/** The currencies of ISO 4217, with those that were withdrawn lately. */
const CODES =
  'AEDAFNALLAMDANGAOAARSAUDAWGAZNBAMBBDBDTBGNBHDBIFBMDBNDBOBBOVBRLBSDBTNBWPBYNBZDCADCDFCHECHFCHWCLFCLPCNYCOPCOUCRCCUCCUPCVECZKDJFDKKDOPDZDEGPERNETBEURFJDFKPGBPGELGHSGIPGMDGNFGTQGYDHKDHNLHRKHTGHUFIDRILSINRIQDIRRISKJMDJODJPYKESKGSKHRKMFKPWKRWKWDKYDKZTLAKLBPLKRLRDLSLLYDMADMDLMGAMKDMMKMNTMOPMRUMURMVRMWKMXNMXVMYRMZNNADNGNNIONOKNPRNZDOMRPABPENPGKPHPPKRPLNPYGQARRONRSDRUBRWFSARSBDSCRSDGSEKSGDSHPSLESLLSOSSRDSSPSTNSVCSYPSZLTHBTJSTMTTNDTOPTRYTTDTWDTZSUAHUGXUSDUSNUYIUYUUYWUZSVEDVESVNDVUVWSTXAFXAGXAUXCDXCGXDRXOFXPDXPFXPTYERZARZMWZWGZWL';
/** A bit for each string of three capitals, which is set if that is a code. */
const IS_CODE = memory.data(4096);

// These are the UTF-8 of kr, zł and Kč.
const KRONA: u32 = 0x726b;
const ZLOTY: u32 = 0x82c57a;
const KORUNA: u32 = 0x8dc44b;

/** The first two bytes of the signs that `signLength` knows. */
const SIGN_STARTS = memory.data<u16>([
  0xa2c2, 0xa3c2, 0xa4c2, 0xa5c2, 0x8fd6, 0x82e2, 0x83e2, 0xb8e0, 0x9fe1, 0xa7e0, 0xbfef,
]);
const SIGN_START_COUNT = 11;

for (let at = 0; at < CODES.length; at += 3) {
  const code = CODES.charCodeAt(at) | (CODES.charCodeAt(at + 1) << 8) | (CODES.charCodeAt(at + 2) << 16);
  const bit = bitOf(code);
  addCurrencyStart(code);
  store<u8>(IS_CODE + (bit >> 3), (<u32>load<u8>(IS_CODE + (bit >> 3))) | ((<u32>1) << (bit & 7)));
}
addStart(ZLOTY);
addStart(KORUNA);
for (let third: u32 = 0; third < 32; third++) {
  addStart(KRONA | (third << 16));
  for (let at = 0; at < SIGN_START_COUNT; at++)
    addCurrencyStart((<u32>load<u16>(SIGN_STARTS + 2 * at)) | (third << 16));
  for (let letter: u32 = 1; letter <= 26; letter++) {
    addCurrencyStart(letter | (DOLLAR << 8) | (third << 16));
    addCurrencyStart(letter | (third << 8) | (DOLLAR << 16));
  }
}

function bitOf(letters: u32): u32 {
  return (letters & 0x1f) | ((letters >> 3) & 0x3e0) | ((letters >> 6) & 0x7c00);
}

function isCapital(bytes: u32): bool {
  return (bytes & 0xff) - 0x41 < 26;
}

function isCode(bytes: u32): bool {
  if ((bytes & 0xe0e0e0) != 0x404040) return false;
  const bit = bitOf(bytes);
  return (((<u32>load<u8>(IS_CODE + (bit >> 3))) >> (bit & 7)) & 1) == 1;
}

/** Returns the length of the currency sign outside ASCII that these bytes start with, or 0. */
function signLength(bytes: u32): u32 {
  const second = (bytes >> 8) & 0xff;
  const three = bytes & 0xffffff;
  // These are ¢, £, ¤ and ¥, and then the Armenian dram.
  if (((bytes & 0xff) == 0xc2 && second - 0xa2 < 4) || (bytes & 0xffff) == 0x8fd6) return 2;
  // These are Unicode's block of currency symbols, and then ฿, ៛, ৳ and ￥.
  const isInBlock = ((bytes & 0xffff) == 0x82e2 && three >> 16 >= 0xa0) || (bytes & 0xf0ffff) == 0x8083e2;
  return isInBlock || three == 0xbfb8e0 || three == 0x9b9fe1 || three == 0xb3a7e0 || three == 0xa5bfef
    ? 3
    : 0;
}

/** Returns the length of the unit that these four bytes start with, or 0. */
export function unitLength(bytes: u32): u32 {
  const first = bytes & 0xff;
  const three = bytes & 0xffffff;
  if (first == DOLLAR || first == PERCENT) return 1;
  if (first >= 0x80) return signLength(bytes);
  if ((bytes & 0xffff) == KRONA) return 2;
  if (three == ZLOTY || three == KORUNA || isCode(bytes)) return 3;
  // A dollar may have its country before it, as in R$ and US$.
  if (!isCapital(bytes)) return 0;
  if (((bytes >> 8) & 0xff) == DOLLAR) return 2;
  return isCapital(bytes >> 8) && three >> 16 == DOLLAR ? 3 : 0;
}
