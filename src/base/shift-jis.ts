import Encoding from 'encoding-japanese';

/** Writes Shift_JIS as Windows has it (CP932). The table is 40 kB, so the first load must not import this. */

/** How many characters share a lead byte. */
const ROW = 188;

/** A call to the library is slow beside a look-up, and an export encodes hundreds of names. */
const codes = new Map<string, number[]>();

/** A character that Shift_JIS lacks becomes `?`, as it does in MMD. */
export function encodeShiftJis(string: string): Uint8Array {
  const bytes: number[] = [];
  for (const character of string) bytes.push(...(codes.get(character) ?? encodeOne(character)));
  return Uint8Array.from(bytes);
}

function encodeOne(character: string): number[] {
  const units = Encoding.stringToCode(character.replace('¥', '\\').replace('‾', '~'));
  let code = Encoding.convert(units, 'SJIS', 'UNICODE');
  if (code[0] === 0xed || code[0] === 0xee) code = ibmCode(code[0], code[1]);
  // The library lacks the user-defined characters, which Chinese names read as Shift_JIS have.
  if (units[0] >= 0xe000 && units[0] <= 0xe757) code = nthCode(0xf0, units[0] - 0xe000);
  codes.set(character, code);
  return code;
}

/**
 * CP932 has characters such as 髙 and ⅱ twice. The library writes NEC's codes, from 0xED40, but
 * Windows writes IBM's, from 0xFA40, and MMD matches names by their bytes.
 */
function ibmCode(lead: number, trail: number): number[] {
  const nec = (lead - 0xed) * ROW + trail - (trail < 0x7f ? 0x40 : 0x41);
  // NEC has 360 kanji, then the numerals, then the signs. IBM has the kanji last.
  return nthCode(0xfa, nec < 360 ? nec + 28 : nec < 372 ? nec - 362 : nec - 352);
}

function nthCode(firstLead: number, n: number): number[] {
  return [firstLead + Math.floor(n / ROW), (n % ROW) + (n % ROW < 0x3f ? 0x40 : 0x41)];
}
