/** The stage's colours, in sRGB. They match the editor's theme. */
export const PALETTE = {
  accent: '#f08a6c',
  background: '#14151a',
  floor: '#30333d',
  grid: '#565b6b',
  bone: '#c3cbdc',
  /** Stands in for a texture that is missing or damaged. */
  clay: '#ded3cb',
} as const;
