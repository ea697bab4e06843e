import { randomUUID } from 'node:crypto';
import {
  link,
  mkdir,
  open,
  readdir,
  readFile,
  realpath,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { hasCode, messageOf, MillraceError } from '@millrace/core';
import type { ObjectStore, PutOptions, RequestOptions } from './object-store.js';

/** Files are written here first. Query engines skip a name that starts with a dot. */
const STAGING_FOLDER = '.staging';
const ABANDONED_AFTER_MS = 60 * 60 * 1000;
const PASSING_FAULTS = ['ENOSPC', 'EDQUOT', 'EMFILE', 'ENFILE', 'EBUSY', 'EAGAIN', 'ESTALE'];

export interface FileStoreOptions {
  /** Created if need be. Its file system must have hard links. */
  directory: string;
}

/**
 * Keeps objects as files. A file appears whole or not at all, and is synced before `put` resolves.
 * @example
 * const store = new FileStore({ directory: './archive' });
 */
export class FileStore implements ObjectStore {
  readonly directory: string;

  constructor({ directory }: FileStoreOptions) {
    if (!directory) throw new MillraceError('INVALID_OPTION', 'FileStore needs a directory.');
    this.directory = resolve(directory);
  }

  async put(key: string, body: Uint8Array, options: PutOptions = {}): Promise<boolean> {
    const path = this.#pathOf(key);
    return this.#withStagedFile(body, options, async (staged) => {
      await mkdir(dirname(path), { recursive: true });
      await requireOwnFolder(dirname(path), this.directory);
      // Unlike a rename, a link never replaces a file.
      const linked = await unless(
        'EEXIST',
        link(staged, path).then(() => true),
      );
      // Another writer may have made any of these folders and not synced it yet.
      for (let child = path; child !== this.directory; child = dirname(child)) {
        await syncFolder(dirname(child));
      }
      return linked ?? false;
    });
  }

  async get(key: string, { signal }: RequestOptions = {}): Promise<Buffer | undefined> {
    const path = this.#pathOf(key);
    return unless('ENOENT', readFile(path, { signal })).catch(this.#fail);
  }

  async *list(prefix: string): AsyncGenerator<string> {
    const folder = prefix.slice(0, prefix.lastIndexOf('/') + 1);
    const reading = readdir(this.#pathOf(folder), { withFileTypes: true });
    const entries = (await unless('ENOENT', reading).catch(this.#fail)) ?? [];
    const keys = entries
      .map((entry) => folder + entry.name + (entry.isDirectory() ? '/' : ''))
      .filter((key) => key.startsWith(prefix) && key !== `${STAGING_FOLDER}/`);
    for (const key of keys.sort()) {
      if (key.endsWith('/')) yield* this.list(key);
      else yield key;
    }
  }

  /** Also removes the half-written files that crashes have left. */
  async checkWritable(_key: string, options: RequestOptions = {}): Promise<void> {
    await this.#withStagedFile(new Uint8Array(), options, async (staged) => {
      await link(staged, `${staged}.link`);
      await rm(`${staged}.link`);
      for (const name of await readdir(dirname(staged))) {
        const path = join(dirname(staged), name);
        const file = await unless('ENOENT', stat(path));
        if (file && Date.now() - file.mtimeMs > ABANDONED_AFTER_MS) await rm(path, { force: true });
      }
    });
  }

  async #withStagedFile<T>(
    body: Uint8Array,
    { signal }: RequestOptions,
    use: (path: string) => Promise<T>,
  ): Promise<T> {
    const staged = join(this.directory, STAGING_FOLDER, randomUUID());
    try {
      await mkdir(dirname(staged), { recursive: true });
      try {
        await writeFile(staged, body, { flush: true, signal });
        return await use(staged);
      } finally {
        await rm(staged, { force: true });
      }
    } catch (error) {
      return this.#fail(error);
    }
  }

  #pathOf(key: string): string {
    const path = join(this.directory, key);
    if ((path + sep).startsWith(join(this.directory, sep))) return path;
    throw new MillraceError('INVALID_KEY', `The key ${key} lies outside ${this.directory}.`);
  }

  readonly #fail = (cause: unknown): never => {
    if (hasCode(cause, 'ABORT_ERR') || cause instanceof MillraceError) throw cause;
    const retriable = PASSING_FAULTS.some((code) => hasCode(cause, code));
    throw new MillraceError(
      retriable ? 'STORE_UNAVAILABLE' : 'STORE_REFUSED',
      `The directory ${this.directory} could not be used (${messageOf(cause)}). ` +
        'Check its rights and free space, and that its file system has hard links.',
      { cause, retriable },
    );
  };
}

async function unless<T>(code: string, work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (hasCode(error, code)) return undefined;
    throw error;
  }
}

/** Where `id=a` is the folder `id=A`, a segment's second object would pass for its first, and be lost. */
async function requireOwnFolder(folder: string, root: string): Promise<void> {
  const wanted = folder.slice(root.length);
  const real = await realpath(folder);
  if (real.endsWith(wanted)) return;
  const fold = (path: string): string => path.normalize().toLowerCase();
  if (!fold(real).endsWith(fold(wanted))) return;
  throw new MillraceError(
    'STORE_REFUSED',
    `This file system cannot tell ${folder} from ${real}. Use a case-sensitive one, or a ` +
      'partitioner whose folders differ in more than letter case.',
  );
}

async function syncFolder(path: string): Promise<void> {
  // Windows cannot open a folder, and journals its entries by itself.
  if (process.platform === 'win32') return;
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}
