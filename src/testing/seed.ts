import fc from 'fast-check';

// Property tests use a fixed seed, so that only a code change fails them. KASANE_SEED overrides it.
fc.configureGlobal({ seed: Number(process.env.KASANE_SEED ?? 1) });
