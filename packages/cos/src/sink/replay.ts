import { MillraceError } from '@millrace/core';
import { describeRange } from '../archive/layout.js';
import type { Manifest } from '../archive/manifest.js';

/**
 * Whether two manifests of one range differ by no more than compaction explains. That only takes
 * records away, so one has all the folders of the other, and more records if it has more folders.
 */
export function haveSameLayout(stored: Manifest, ours: Manifest): boolean {
  const [fuller, thinner] = sizeOf(ours) > sizeOf(stored) ? [ours, stored] : [stored, ours];
  const fullerPaths = new Set(fuller.objects.map(({ path }) => path));
  const lostFolders = fullerPaths.size - thinner.objects.length;
  return (
    thinner.objects.every(({ path }) => fullerPaths.has(path)) &&
    lostFolders <= sizeOf(fuller) - sizeOf(thinner)
  );
}

/** Whether two manifests can be of the same records, which their names show only by a topic id. */
export function mayHoldSameRecords(stored: Manifest, ours: Manifest): boolean {
  const within = (inner: Manifest, outer: Manifest): boolean =>
    (inner.minTimestamp ?? Infinity) >= (outer.minTimestamp ?? Infinity) &&
    (inner.maxTimestamp ?? -Infinity) <= (outer.maxTimestamp ?? -Infinity);
  return within(ours, stored) || within(stored, ours);
}

export function layoutChanged(manifest: Manifest): MillraceError {
  return new MillraceError(
    'LAYOUT_CHANGED',
    `The archive already has ${describeRange(manifest)} under another partitioner or encoder. ` +
      'Give each layout its own prefix or name, or go back to the earlier one. To pass over what it ' +
      'stored in full, set keepOtherLayouts.',
  );
}

export function nameTaken(manifest: Manifest): MillraceError {
  return new MillraceError(
    'OBJECT_NAME_TAKEN',
    `The archive already has ${describeRange(manifest)}, and the cluster gives no topic id to ` +
      'tell the two apart. If the topic was created again, archive it under a new prefix.',
  );
}

function sizeOf({ records, rejected }: Manifest): number {
  return records + rejected;
}
