import { pathToFileURL } from 'node:url';

/** What the CommonJS build has in place of `import.meta.url`. */
export const importMetaUrl = pathToFileURL(__filename).href;
