import type { Kag } from './kag';
import { Plugin } from './plugin';

// The entry of the plugin's kasane.js, which init.ks loads.
declare const TYRANO: { kag: Kag };

// A game may come past its [plugin] tag again, as when it returns to its first scenario.
if (!TYRANO.kag.ftag.master_tag.kasane_show) new Plugin(TYRANO.kag);
