import { defineConfig } from 'vitest/config';

const packages = `${import.meta.dirname}/packages`;

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@millrace\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@millrace\/(\w+)\/(\w+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    globalSetup: `${import.meta.dirname}/tools/servers/global-setup.ts`,
    testTimeout: 30_000,
    hookTimeout: 60_000,
    env: {
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    },
  },
});
