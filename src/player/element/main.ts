import { KasanePlayerElement } from './element';

// The entry of kasane-player.js. A page may load it twice, and a name can be defined only once.
if (!customElements.get('kasane-player'))
  customElements.define('kasane-player', KasanePlayerElement);
