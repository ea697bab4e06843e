// An ESLint rule that keeps the arrows of docs/architecture.md pointing one way. Unlike
// no-restricted-imports, it resolves relative paths and sees `import()`.
import { dirname, join, relative, sep } from 'node:path';

const packagesDirectory = join(import.meta.dirname, '../../packages');

const MAY_IMPORT = { uri: [], core: ['@millrace/uri'] };
const OUTER_MAY_IMPORT = ['@millrace/core', '@millrace/core/errors'];

/** In core. Its index is among them because it exports them. */
const TRANSPORTS = ['kafka', 'memory', 'memq', 'index.js'];
const MAY_KNOW_TRANSPORTS = ['kafka', 'memory', 'memq', 'index.ts', 'routing', 'testing'];

function placeOf(path) {
  const [name, top, part] = relative(packagesDirectory, path).split(sep);
  return { name, top, part };
}

function objection(file, specifier) {
  const from = placeOf(file);
  if (typeof specifier !== 'string') return 'Name the module in a string, so it can be checked.';
  if (/^@?millrace(\/|$)/.test(specifier)) {
    const allowed = MAY_IMPORT[from.name] ?? OUTER_MAY_IMPORT;
    if (allowed.includes(specifier)) return undefined;
    return `Of our packages, ${from.name} may import ${allowed.join(' and ') || 'none'}.`;
  }
  if (specifier.startsWith('kafkajs/') && !file.endsWith('kafkajs-internals.ts')) {
    return 'Only kafkajs-internals.ts reaches into kafkajs.';
  }
  if (!specifier.startsWith('.')) return undefined;
  const to = placeOf(join(dirname(file), specifier));
  if (to.name !== from.name || to.top !== 'src') {
    return "This path leaves the package's source. Import a package by its name.";
  }
  if (
    to.name === 'core' &&
    TRANSPORTS.includes(to.part) &&
    !MAY_KNOW_TRANSPORTS.includes(from.part)
  ) {
    return `${from.part} knows only the Transport seam.`;
  }
  return undefined;
}

export const arrows = {
  create(context) {
    function check({ source }) {
      const message = source && objection(context.filename, source.value);
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};
