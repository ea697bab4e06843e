import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const outerPackages = ['cos', 'sqs', 'nsdb', 'query'];

/** Keeps the arrows of docs/architecture.md pointing one way. */
function forbidImports(files, group, message) {
  const reachesIntoAPackage = { group: ['**/src/**'], message: 'Use the public names.' };
  const patterns = [{ group, message }, reachesIntoAPackage];
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

const outerNames = outerPackages.map((name) => `@millrace/${name}`);

export default defineConfig(
  { ignores: ['**/dist', '**/.cache', 'release'] },
  typescript.configs.strict,
  {
    files: ['packages/*/src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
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
  forbidImports(['packages/uri/src/**'], ['@millrace/*'], 'uri depends on nothing.'),
  forbidImports(
    ['core', ...outerPackages].map((name) => `packages/${name}/src/**`),
    outerNames,
    'No package imports an outer package.',
  ),
  forbidImports(
    ['packages/core/src/{client,pipeline}/**'],
    [...outerNames, '**/kafka/**', '**/memory/**', '**/memq/**'],
    'Clients and the pipeline know only the Transport seam.',
  ),
  { files: ['packages/core/src/kafka/kafkajs*.ts'], rules: { 'no-restricted-imports': 'off' } },
);
