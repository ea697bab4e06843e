import { readFile } from 'node:fs/promises';
import { UriError } from './uri-error.js';

/** A file's text without a byte-order mark, or nothing if there is no such file. */
export async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return new TextDecoder().decode(await readFile(path));
  } catch (error) {
    const { code = 'unknown' } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    throw invalidSource(
      `Cannot read ${path} (${code}). Check the path and its permissions.`,
      error,
    );
  }
}

export async function readRequired(path: string): Promise<string> {
  const text = await readIfPresent(path);
  if (text === undefined) throw invalidSource(`There is no file at ${path}. Check the path.`);
  return text;
}

export function invalidSource(message: string, cause?: unknown): UriError {
  return new UriError('INVALID_DISCOVERY_SOURCE', message, { cause });
}
