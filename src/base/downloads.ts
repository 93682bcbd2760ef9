/** Zips that lie beside the site, each of one folder, `kasane`. The editor fetches them only when asked. */
export const DOWNLOADS = {
  player: 'downloads/kasane-player.zip',
  tyranoscript: 'downloads/kasane-tyranoscript.zip',
} as const;
