import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** The static site. Every URL in it is relative, so it works under any sub-path. */
export default defineConfig({
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
});
