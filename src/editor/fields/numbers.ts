const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Turns what a Japanese keyboard types for digits and signs into ASCII. */
export function halfWidth(typed: string): string {
  return typed.normalize('NFKC').replace(/[−ー‐–]/g, '-');
}

/** Reads a typed number, with full-width digits or a decimal comma. Null if it is not one. */
export function parseNumber(typed: string): number | null {
  const plain = halfWidth(typed)
    .trim()
    .replace(/[,、。]/, '.');
  const value = DECIMAL.test(plain) ? Number(plain) : Number.NaN;
  return Number.isFinite(value) ? value + 0 : null;
}

/** At most `digits` decimals, with no trailing zeros and no negative zero. */
export function formatNumber(value: number, digits: number): string {
  return String(Number(value.toFixed(digits)));
}
