import { defineConfig } from 'tsup';

export default defineConfig({
  entry: ['src/index.ts'],
  format: ['esm', 'cjs'],
  target: 'node20',
  clean: true,
  // Entries share one copy of each class, and what is imported lazily stays unloaded.
  splitting: true,
  dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
});
