import { hasCode, type SourcePartition } from '@millrace/core';
import { mapAhead } from '../concurrency.js';
import { Archive, CONCURRENT_REQUESTS, type ArchiveLocation } from './archive.js';
import type { SegmentRange } from './layout.js';
import type { Manifest } from './manifest.js';

export interface VerifyOptions extends ArchiveLocation {
  /** By default, every topic in the archive. */
  topic?: string;
  signal?: AbortSignal;
}

export interface OffsetRange {
  startOffset: number;
  /** Exclusive. */
  endOffset: number;
}

/** One partition of one incarnation of a topic, from its first segment to its last. */
export interface PartitionReport extends SourcePartition, OffsetRange {
  segments: number;
  /** As the manifests count them. */
  records: number;
  rejected: number;
  /** Everything from `startOffset` up to here is stored. */
  completeUntilOffset: number;
  /** The latest timestamp before that offset. Null if there is no record. */
  completeUntilTimestamp: number | null;
  /** Offsets that no manifest covers. */
  gaps: OffsetRange[];
  /** Offsets that several manifests cover, so that their records may be stored twice. */
  overlaps: OffsetRange[];
  /** The keys of objects that a manifest names and the store lacks. */
  missingObjects: string[];
  corruptManifests: string[];
}

export interface ArchiveReport {
  /** The archive has something, and no partition has a fault. */
  ok: boolean;
  partitions: PartitionReport[];
}

interface Entry {
  range: SegmentRange;
  /** Undefined if it cannot be read. */
  manifest: Manifest | undefined;
}

/**
 * Checks an archive of any format against its manifests, and downloads no records. While a pipeline
 * is writing, its newest segments can show as gaps or missing objects.
 * @example
 * const { ok, partitions } = await verifyArchive({ store: new FileStore({ directory: './archive' }) });
 */
export async function verifyArchive(options: VerifyOptions): Promise<ArchiveReport> {
  const { topic, signal } = options;
  const archive = new Archive(options);
  const { store, layout } = archive;

  // One listing takes a thousandth of the requests that asking for each object would.
  const ranges: SegmentRange[] = [];
  for await (const range of archive.ranges({ topic }, signal)) ranges.push(range);
  const keys = new Set<string>();
  for await (const key of store.list(layout.prefix, { signal })) {
    if (!layout.parseManifestKey(key)) keys.add(key);
  }

  const readEntry = async (range: SegmentRange): Promise<Entry> => {
    const manifest = await archive.manifest(range, signal).catch((error: unknown) => {
      if (hasCode(error, 'ARCHIVE_CORRUPT')) return undefined;
      throw error;
    });
    return { range, manifest };
  };
  const reports = new Map<string, PartitionReport>();
  for await (const entry of mapAhead(ranges, CONCURRENT_REQUESTS, readEntry)) {
    const { range, manifest } = entry;
    const name = `${range.topic}/${range.topicId}/${range.partition}`;
    const report = reports.get(name) ?? emptyReport(range);
    reports.set(name, report);
    if (!manifest) report.corruptManifests.push(layout.manifestKey(range));
    const missing = manifest ? archive.keysOf(manifest).filter((key) => !keys.has(key)) : [];
    addSegment(report, entry, missing);
  }

  const partitions = [...reports.values()].sort(
    (a, b) => a.topic.localeCompare(b.topic, 'en') || a.partition - b.partition,
  );
  return { ok: partitions.length > 0 && partitions.every(isSound), partitions };
}

function emptyReport(range: SegmentRange): PartitionReport {
  return {
    ...range,
    endOffset: range.startOffset,
    segments: 0,
    records: 0,
    rejected: 0,
    completeUntilOffset: range.startOffset,
    completeUntilTimestamp: null,
    gaps: [],
    overlaps: [],
    missingObjects: [],
    corruptManifests: [],
  };
}

function addSegment(report: PartitionReport, { range, manifest }: Entry, missing: string[]): void {
  const { startOffset, endOffset } = range;
  if (startOffset > report.endOffset) {
    report.gaps.push({ startOffset: report.endOffset, endOffset: startOffset });
  } else if (startOffset < report.endOffset) {
    report.overlaps.push({ startOffset, endOffset: Math.min(endOffset, report.endOffset) });
  }
  report.endOffset = Math.max(report.endOffset, endOffset);
  report.segments++;
  for (const key of missing) report.missingObjects.push(key);
  if (!manifest) return;

  report.records += manifest.records;
  report.rejected += manifest.rejected;
  if (missing.length > 0 || startOffset > report.completeUntilOffset) return;
  report.completeUntilOffset = Math.max(report.completeUntilOffset, endOffset);
  if ((manifest.maxTimestamp ?? -Infinity) > (report.completeUntilTimestamp ?? -Infinity)) {
    report.completeUntilTimestamp = manifest.maxTimestamp;
  }
}

function isSound({ gaps, overlaps, missingObjects, corruptManifests }: PartitionReport): boolean {
  return gaps.length + overlaps.length + missingObjects.length + corruptManifests.length === 0;
}
