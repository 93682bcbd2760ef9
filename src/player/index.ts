import type * as Api from './api';
import { createPlayer } from './player';
import { openProject } from './source';

export const loadPlayer: typeof Api.loadPlayer = async (source, options = {}) =>
  createPlayer(await openProject(source, options), options);
