/** Character codes in rows of numbers. The bundler inlines constants only if they are imported. */

export const LF = 10;
export const CR = 13;
export const SPACE = 32;
export const PLUS = 43;
export const MINUS = 45;
export const DOT = 46;
export const ZERO = 48;
export const E = 101;
/** The bit that makes a letter lower case. */
export const LOWER_CASE = 32;
