import { MillraceError } from '@millrace/core';
import type { Archive } from './archive.js';

/** What the archive has of one incarnation of a topic. */
export interface Catalog {
  topicId: string;
  /** By partition: where its last segment ends. */
  endOffsets: Map<number, number>;
  partitionCount: number;
}

/** Lists a topic's manifests. `topicId` is needed only where the topic was created more than once. */
export async function readCatalog(
  archive: Archive,
  scope: { topic: string; topicId?: string | undefined },
  signal: AbortSignal | undefined,
): Promise<Catalog> {
  const catalogs = new Map<string, Catalog>();
  for await (const { topicId, partition, endOffset } of archive.ranges(scope, signal)) {
    const catalog: Catalog = catalogs.get(topicId) ?? {
      topicId,
      endOffsets: new Map(),
      partitionCount: 0,
    };
    catalog.endOffsets.set(partition, Math.max(endOffset, catalog.endOffsets.get(partition) ?? 0));
    catalog.partitionCount = Math.max(catalog.partitionCount, partition + 1);
    catalogs.set(topicId, catalog);
  }
  const [only, other] = catalogs.values();
  if (!only) {
    const withId = scope.topicId === undefined ? '' : ` with the id ${scope.topicId}`;
    throw new MillraceError(
      'TOPIC_NOT_FOUND',
      `There is no archive of ${scope.topic}${withId} under ${archive.layout.indexPrefix(scope)}. ` +
        'Check the store, the prefix, the name that the sink had, and the plain name of the topic.',
    );
  }
  if (!other) return only;
  throw new MillraceError(
    'ARCHIVE_AMBIGUOUS',
    `The archive has several topics that were called ${scope.topic}. Choose one by its topicId: ` +
      `${[...catalogs.keys()].map((id) => JSON.stringify(id)).join(', ')}.`,
  );
}
