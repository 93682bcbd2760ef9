/** Shift_JIS as Windows has it (CP932), which is what MMD reads and writes. */

const decoder = new TextDecoder('shift_jis');
const QUESTION_MARK = 0x3f;

/** Characters that other systems use for ones that CP932 files hold. */
const ALIASES = { '¥': '\\', '‾': '~', '−': '－', '〜': '～' };

let codes: Map<string, number> | undefined;

function isLeadByte(byte: number): boolean {
  return (byte >= 0x81 && byte <= 0x9f) || (byte >= 0xe0 && byte <= 0xfc);
}

/** `TextEncoder` writes only UTF-8, so the table comes from turning the decoder inside out. */
function buildCodes(): Map<string, number> {
  const table = new Map<string, number>();
  for (let byte = 0; byte < 0x80; byte++) table.set(String.fromCharCode(byte), byte);
  for (let byte = 0xa1; byte <= 0xdf; byte++) table.set(decoder.decode(Uint8Array.of(byte)), byte);
  const pair = new Uint8Array(2);
  for (let lead = 0x81; lead <= 0xfc; lead++) {
    // Rows 0xED and 0xEE repeat characters that Windows writes in rows 0xFA to 0xFC.
    if (!isLeadByte(lead) || lead === 0xed || lead === 0xee) continue;
    pair[0] = lead;
    for (let trail = 0x40; trail <= 0xfc; trail++) {
      pair[1] = trail;
      const character = decoder.decode(pair);
      if (character.length === 1 && character !== '\ufffd' && !table.has(character)) {
        table.set(character, (lead << 8) | trail);
      }
    }
  }
  for (const [alias, character] of Object.entries(ALIASES)) {
    table.set(alias, table.get(character) ?? QUESTION_MARK);
  }
  return table;
}

/** A character that Shift_JIS lacks becomes `?`, as it does in MMD. */
export function encodeShiftJis(string: string): Uint8Array {
  codes ??= buildCodes();
  const bytes: number[] = [];
  for (const character of string) {
    const code = codes.get(character) ?? QUESTION_MARK;
    if (code > 0xff) bytes.push(code >> 8);
    bytes.push(code & 0xff);
  }
  return Uint8Array.from(bytes);
}

export interface FieldName {
  name: string;
  /** The first half of a character, if the field ended there. */
  strayByte?: number;
}

/** Reads a name field, which ends at its first NUL or where it is full, even mid-character. */
export function decodeField(field: Uint8Array): FieldName {
  let end = 0;
  while (end < field.length && field[end] !== 0) {
    const isPair = isLeadByte(field[end]);
    if (isPair && !field[end + 1]) {
      return { name: decoder.decode(field.subarray(0, end)), strayByte: field[end] };
    }
    end += isPair ? 2 : 1;
  }
  return { name: decoder.decode(field.subarray(0, end)) };
}
