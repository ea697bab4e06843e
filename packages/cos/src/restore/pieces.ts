import type { SourcePartition } from '@millrace/core';
import { CONCURRENT_REQUESTS, type Archive } from '../archive/archive.js';
import type { SegmentRange } from '../archive/layout.js';
import { loadSegment, type LoadedSegment } from '../archive/load-segment.js';
import type { Manifest } from '../archive/manifest.js';
import { mapAhead } from '../concurrency.js';
import type { Selection } from './options.js';

const SEGMENTS_AHEAD = 2;

/** Offsets to restore. Pieces follow one another with no overlap, whatever the manifests do. */
export interface Piece extends SegmentRange {
  /** Undefined for a gap. */
  segment: LoadedSegment | undefined;
  bytes: number;
}

type Planned = SegmentRange & { stored?: SegmentRange };

/** Downloads the segments of a partition that hold selected records, in order and a little ahead. */
export function piecesOf(
  archive: Archive,
  source: SourcePartition,
  selection: Selection,
  signal: AbortSignal | undefined,
): AsyncGenerator<Piece> {
  async function* wanted(): AsyncGenerator<SegmentRange & { manifest: Manifest | undefined }> {
    const plan = planRanges(archive.ranges(source, signal), selection);
    const withManifests = mapAhead(plan, CONCURRENT_REQUESTS, async ({ stored, ...range }) => {
      return { ...range, manifest: stored && (await archive.manifest(stored, signal)) };
    });
    for await (const entry of withManifests) {
      if (!entry.manifest || overlapsInTime(entry.manifest, selection)) yield entry;
    }
  }
  return mapAhead(wanted(), SEGMENTS_AHEAD, async ({ manifest, ...range }) => {
    const segment = manifest && (await loadSegment(archive, manifest, signal));
    return { ...range, segment, bytes: manifest?.recordBytes ?? 0 };
  });
}

async function* planRanges(
  ranges: AsyncIterable<SegmentRange>,
  { fromOffset, untilOffset }: Selection,
): AsyncGenerator<Planned> {
  let position = fromOffset;
  for await (const stored of ranges) {
    position ??= stored.startOffset;
    const startOffset = Math.min(Math.max(stored.startOffset, position), untilOffset);
    const endOffset = Math.min(stored.endOffset, untilOffset);
    if (startOffset > position) yield { ...stored, startOffset: position, endOffset: startOffset };
    if (endOffset > startOffset) yield { ...stored, startOffset, endOffset, stored };
    position = Math.max(position, endOffset);
    if (position >= untilOffset) return;
  }
}

function overlapsInTime({ minTimestamp, maxTimestamp }: Manifest, selection: Selection): boolean {
  if (minTimestamp === null || maxTimestamp === null) return false;
  return maxTimestamp >= selection.fromTimestamp && minTimestamp < selection.untilTimestamp;
}
