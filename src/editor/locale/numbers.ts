const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Turns what a Japanese keyboard types for digits and signs into ASCII. */
export function halfWidth(typed: string): string {
  return typed.normalize('NFKC').replace(/[−ー‐–]/g, '-');
}

/** Reads a typed number, with full-width digits, a decimal comma or `unit`. Null if it is not one. */
export function parseNumber(typed: string, unit = ''): number | null {
  const whole = halfWidth(typed).trim();
  const suffix = halfWidth(unit);
  const plain = (whole.endsWith(suffix) ? whole.slice(0, whole.length - suffix.length) : whole)
    .trim()
    .replace(/[,、。]/, '.');
  const value = DECIMAL.test(plain) ? Number(plain) : Number.NaN;
  return Number.isFinite(value) ? value + 0 : null;
}

/** At most `digits` decimals, with no trailing zeros and no negative zero. */
export function formatNumber(value: number, digits: number): string {
  return String(Number(value.toFixed(digits)));
}
