import { mkdtemp, readdir, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FileStore, MemoryStore, S3Store, type ObjectStore } from '@millrace/cos';
import { describe, expect, onTestFinished, test } from 'vitest';
import { servers } from '../../../tools/servers/index.js';
import { realBucket } from './servers.js';
import { keysOf } from './support.js';

async function fileStore() {
  const directory = await mkdtemp(join(tmpdir(), 'millrace-store-'));
  onTestFinished(() => rm(directory, { recursive: true }));
  return new FileStore({ directory });
}

const stores: [string, () => Promise<ObjectStore>, boolean][] = [
  ['MemoryStore', async () => new MemoryStore(), true],
  ['FileStore', fileStore, true],
  ['S3Store', async () => new S3Store(await realBucket()), Boolean(servers.s3)],
];

for (const [name, create, isAvailable] of stores) {
  describe.skipIf(!isAvailable)(name, () => {
    test('keeps the first object under a key, and none of the memory that it came in', async () => {
      const store = await create();
      const key = 'a=%2F é+/b.bin';
      const body = Buffer.from([0, 255, 10]);
      expect(await store.get(key)).toBeUndefined();
      expect(await store.put(key, body)).toBe(true);
      expect(await store.put(key, body.fill(1))).toBe(false);
      expect(await store.get(key)).toEqual(Buffer.from([0, 255, 10]));
      expect(await keysOf(store)).toEqual([key]);
    });

    test('lets one of several racing writers win', async () => {
      const store = await create();
      const bodies = [...'abcd'].map((letter) => Buffer.alloc(50_000, letter));
      const created = await Promise.all(bodies.map((body) => store.put('key', body)));
      expect(created.filter(Boolean)).toHaveLength(1);
      expect((await store.get('key'))?.equals(bodies[created.indexOf(true)] as Buffer)).toBe(true);
    });

    test('lists by prefix, in order', async () => {
      const store = await create();
      for (const key of ['p/10/a', 'p/1/b', 'p/1/a', 'q/1']) await store.put(key, new Uint8Array());
      expect(await keysOf(store, 'p/1/')).toEqual(['p/1/a', 'p/1/b']);
      expect(await keysOf(store, 'p/1')).toEqual(['p/1/a', 'p/1/b', 'p/10/a']);
      expect(await keysOf(store, 'nothing/')).toEqual([]);
    });
  });
}

describe('FileStore', () => {
  test('refuses a key outside its directory', async () => {
    const store = await fileStore();
    await expect(store.put('../x', new Uint8Array())).rejects.toMatchObject({
      code: 'INVALID_KEY',
    });
  });

  test('clears away what old crashes left, and nothing newer', async () => {
    const store = await fileStore();
    await store.checkWritable('');
    const staging = join(store.directory, '.staging');
    for (const name of ['old', 'new']) await writeFile(join(staging, name), 'half');
    await utimes(join(staging, 'old'), 0, 0);
    await store.checkWritable('');
    expect(await readdir(staging)).toEqual(['new']);
    expect(await keysOf(store)).toEqual([]);
  });

  test('names a directory that cannot be made', async () => {
    const parent = await fileStore();
    await parent.put('file', new Uint8Array());
    const directory = join(parent.directory, 'file', 'below');
    await expect(new FileStore({ directory }).checkWritable('')).rejects.toThrow(directory);
  });
});

test('FileStore refuses a folder that its file system takes for another', async () => {
  const store = await fileStore();
  await store.put('id=A/part', Buffer.from('upper'));
  // This stands in for a file system that ignores case, and fails on one that does.
  await symlink('id=A', join(store.directory, 'id=a')).catch(() => undefined);
  await expect(store.put('id=a/part', Buffer.from('lower'))).rejects.toThrow(/case-sensitive/);
});
