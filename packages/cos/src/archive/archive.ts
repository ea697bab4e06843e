import type { TopicPartition } from '@millrace/core';
import { forEachConcurrently } from '../concurrency.js';
import { hasObject, type ObjectStore } from '../stores/object-store.js';
import { Layout, type SegmentRange } from './layout.js';
import { hasOnlyRejects, parseManifest, type Manifest } from './manifest.js';

export const CONCURRENT_REQUESTS = 16;

/** Where an archive is: the same options that its sink had. */
export interface ArchiveLocation {
  store: ObjectStore;
  /** The folder that all keys start with. By default, none. */
  prefix?: string;
  /** Keeps apart archives of one topic under one prefix, which then share only their folders. */
  name?: string;
}

/** Reads the index of an archive. */
export class Archive {
  readonly store: ObjectStore;
  readonly layout: Layout;

  constructor({ store, prefix, name }: ArchiveLocation) {
    this.store = store;
    this.layout = new Layout(prefix, name);
  }

  /** The segments that have a manifest; those of one partition come in the order of their starts. */
  async *ranges(
    scope: Partial<TopicPartition> & { topicId?: string },
    signal?: AbortSignal,
  ): AsyncGenerator<SegmentRange> {
    for await (const key of this.store.list(this.layout.indexPrefix(scope), { signal })) {
      const range = this.layout.parseManifestKey(key);
      if (range && range.topicId === (scope.topicId ?? range.topicId)) yield range;
    }
  }

  async manifest(range: SegmentRange, signal?: AbortSignal): Promise<Manifest | undefined> {
    const key = this.layout.manifestKey(range);
    const body = await this.store.get(key, { signal });
    return body && parseManifest(key, body);
  }

  /** What a finished segment has. These are written after its rejects, wherever those went. */
  keysOf(manifest: Manifest): string[] {
    if (hasOnlyRejects(manifest)) return [this.layout.doneKey(manifest)];
    return manifest.objects.map(({ path }) => this.layout.prefix + path);
  }

  async isComplete(manifest: Manifest, signal?: AbortSignal): Promise<boolean> {
    let hasAll = true;
    await forEachConcurrently(this.keysOf(manifest), CONCURRENT_REQUESTS, async (key) => {
      if (hasAll && !(await hasObject(this.store, key, signal))) {
        hasAll = false;
      }
    });
    return hasAll;
  }
}
