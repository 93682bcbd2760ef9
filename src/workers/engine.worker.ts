import { expose } from 'comlink';
import { createEngine } from './engine';
import { carryInputErrors } from './errors';
import { holdLifeLock } from './life-lock';

const api = { ...createEngine(), holdLifeLock };
export type WorkerApi = typeof api;

carryInputErrors();
expose(api);
