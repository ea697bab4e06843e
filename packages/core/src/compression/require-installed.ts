import { createRequire } from 'node:module';
import { MillraceError } from '../errors.js';

/**
 * Loads a package that holds a `.node` or `.wasm` file from `node_modules`, in a way that bundlers
 * do not follow: they fail on the first kind of file and leave the second behind.
 */
export function requireInstalled(name: string): unknown {
  // A CommonJS bundle has an empty import.meta.
  const url = import.meta.url as string | undefined;
  try {
    return createRequire(url ?? __filename)(name);
  } catch (cause) {
    throw new MillraceError(
      'CODEC_UNAVAILABLE',
      `The compression library ${name} did not load. A bundle cannot hold it. Run ` +
        `"npm install ${name}" beside the program, on the platform that runs it and with ` +
        'optional dependencies.',
      { cause },
    );
  }
}
