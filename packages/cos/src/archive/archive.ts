import type { TopicPartition } from '@millrace/core';
import { forEachConcurrently } from '../concurrency.js';
import { hasObject, type ObjectStore } from '../stores/object-store.js';
import { Layout, type SegmentRange } from './layout.js';
import { parseManifest, type Manifest } from './manifest.js';

export const CONCURRENT_REQUESTS = 16;

/** Where an archive is: the same two options that its sink had. */
export interface ArchiveLocation {
  store: ObjectStore;
  /** The folder that all keys start with. By default, none. */
  prefix?: string;
}

/** Reads the index of an archive. */
export class Archive {
  readonly store: ObjectStore;
  readonly layout: Layout;

  constructor({ store, prefix }: ArchiveLocation) {
    this.store = store;
    this.layout = new Layout(prefix);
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

  /** Objects are written after the rejects, so those are looked for only when there is no object. */
  async isComplete(manifest: Manifest, signal?: AbortSignal): Promise<boolean> {
    const paths = manifest.objects.map(({ path }) => path);
    if (paths.length === 0 && manifest.rejected > 0) paths.push(this.layout.rejectedPath(manifest));
    let hasAll = true;
    await forEachConcurrently(paths, CONCURRENT_REQUESTS, async (path) => {
      if (hasAll && !(await hasObject(this.store, this.layout.prefix + path, signal))) {
        hasAll = false;
      }
    });
    return hasAll;
  }
}
