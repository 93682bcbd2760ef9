/** Sizes and markers of a VMD file, shared by its reader and its writers. */

export const SIGNATURE_BYTES = 30;
export const MODEL_NAME_BYTES = 20;

/** The size of a key in each section, in file order. An IK record is followed by its goals. */
export const KEY_BYTES = { bone: 111, morph: 23, camera: 61, light: 28, shadow: 9, ik: 9 } as const;

/** A bone key ends with four rows of curve values. */
export const CURVE_ROWS_BYTES = 64;

/** Overwrites the first row at `PHYSICS_AT`. Older files have curve values there, which mean on. */
export const PHYSICS_OFF = [0x63, 0x0f];
export const PHYSICS_AT = 2;
