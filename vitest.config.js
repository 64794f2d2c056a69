import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    setupFiles: ['test/support/isolate-home.ts'],
    // Most tests wait on a process of their own, so every core can take one.
    maxWorkers: '100%',
    testTimeout: 180_000,
    hookTimeout: 180_000,
    env: { TZ: 'UTC' },
    projects: [
      {
        extends: true,
        test: { name: 'main', include: ['test/**/*.test.ts'], exclude: ['test/package/**'] },
      },
      // These install the package from the registry, which takes minutes.
      {
        extends: true,
        test: { name: 'package', include: ['test/package/*.test.ts'], testTimeout: 900_000 },
      },
    ],
  },
});
