import fc from 'fast-check';

// Property tests repeat exactly, so that a run fails only for a change. Set KASANE_SEED to explore.
fc.configureGlobal({ seed: Number(process.env.KASANE_SEED ?? 1) });
