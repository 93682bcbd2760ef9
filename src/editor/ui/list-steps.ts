/** How many rows each key moves by, in a list under a search field, which keeps Home and End. */
export const ROW_STEPS: Partial<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
};

/** The same, in a list that has the focus itself. */
export const LIST_STEPS: typeof ROW_STEPS = { ...ROW_STEPS, End: Infinity, Home: -Infinity };
