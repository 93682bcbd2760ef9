import type { Catalog } from '../../../base/text';
import bones from './bones.json';
import exporting from './export.json';
import face from './face.json';
import formats from './formats.json';
import inspector from './inspector.json';
import library from './library.json';
import liveAndMedia from './live-and-media.json';
import pins from './pins.json';
import project from './project.json';
import scenery from './scenery.json';
import shell from './shell.json';
import stage from './stage.json';
import timeline from './timeline.json';
import timing from './timing.json';

/** The catalog, by area of the editor. A sentence used in several areas is listed once. */
export const AREAS: readonly Catalog[] = [
  bones,
  exporting,
  face,
  formats,
  inspector,
  library,
  liveAndMedia,
  pins,
  project,
  scenery,
  shell,
  stage,
  timeline,
  timing,
];

export const JAPANESE: Catalog = Object.assign({}, ...AREAS);
