import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';
import { arrows } from './tools/lint/arrows.js';

export default defineConfig(
  { ignores: ['**/dist', '**/.cache', 'release'] },
  typescript.configs.strict,
  {
    files: ['packages/*/src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { millrace: { rules: { arrows } } },
    rules: {
      'millrace/arrows': 'error',
      'no-console': 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-unnecessary-condition': [
        'error',
        { allowConstantLoopConditions: true },
      ],
    },
  },
);
