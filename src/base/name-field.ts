/** The fixed-length Shift_JIS fields that MMD keeps names in. Reading them needs no table. */

const decoder = new TextDecoder('shift_jis');

function isLeadByte(byte: number): boolean {
  return (byte >= 0x81 && byte <= 0x9f) || (byte >= 0xe0 && byte <= 0xfc);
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

/** How many bytes a name took in the field that it was read from. */
export function fieldBytes({ name, strayByte }: FieldName): number {
  return name.replace(/[^\0-\x80\uff61-\uff9f]/g, '..').length + Number(strayByte !== undefined);
}

/** The characters that start with a lead byte. */
export function charactersAfter(lead: number): string[] {
  return Array.from({ length: 0xfd - 0x40 }, (_, n) =>
    decoder.decode(Uint8Array.of(lead, 0x40 + n)),
  );
}
