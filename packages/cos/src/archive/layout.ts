import { MillraceError, type SourcePartition, type TopicPartition } from '@millrace/core';
import { escapePathName } from '../partitioners/hive.js';

const OFFSET_DIGITS = 20;
const MAX_KEY_BYTES = 1024;
/** What a file system allows, so that any archive can be copied to a disk. */
const MAX_NAME_BYTES = 255;
const MANIFEST_KEY = /^([^/]+)\/(\d+)\/(\d{20})-(\d{20})(?:-([^/]+))?\.manifest$/;
const INDEX_FOLDER = '_index';
const REJECTED_FOLDER = '_rejected';

/** What names a segment. */
export interface SegmentRange extends SourcePartition {
  readonly startOffset: number;
  /** Exclusive. */
  readonly endOffset: number;
}

/** The keys of one archive. A path is a key without the prefix. See docs/formats/archive.md. */
export class Layout {
  /** Empty, or with one final slash. */
  readonly prefix: string;
  /** Escaped. Empty for an archive with no name. */
  readonly #name: string;

  constructor(prefix = '', name = '') {
    const folder = prefix.replace(/^(\.?\/)+|\/+$/g, '');
    if (!isPlainFolder(folder)) {
      throw new MillraceError(
        'INVALID_OPTION',
        `prefix must be a folder such as "lake/events", but is ${JSON.stringify(prefix)}.`,
      );
    }
    this.prefix = folder && `${folder}/`;
    this.#name = escapePathName(name);
  }

  get writeCheckKey(): string {
    return `${this.prefix}${INDEX_FOLDER}/(write-check)`;
  }

  /** What the keys of a partition's manifests start with; or a topic's, or all. */
  indexPrefix({ topic, partition }: Partial<TopicPartition> = {}): string {
    const index = `${this.prefix}${INDEX_FOLDER}/${this.#name && `name=${this.#name}/`}`;
    if (topic === undefined) return index;
    return `${index}${escapePathName(topic)}/${partition === undefined ? '' : `${partition}/`}`;
  }

  manifestKey(range: SegmentRange): string {
    return `${this.indexPrefix(range)}${rangeName(range)}.manifest`;
  }

  /** Of the marker of a finished segment whose records were all rejected. */
  doneKey(range: SegmentRange): string {
    return `${this.indexPrefix(range)}${rangeName(range)}.done`;
  }

  /** Undefined for a key that is not a manifest's. */
  parseManifestKey(key: string): SegmentRange | undefined {
    const index = this.indexPrefix();
    const match = key.startsWith(index) && MANIFEST_KEY.exec(key.slice(index.length));
    if (!match) return undefined;
    const [, topic = '', partition, start, end, topicId = ''] = match;
    return {
      topic: decodeURIComponent(topic),
      topicId,
      partition: Number(partition),
      startOffset: Number(start),
      endOffset: Number(end),
    };
  }

  objectPath(folder: string, range: SegmentRange, extension: string): string {
    const name = `part-${escapePathName(range.topic)}-${range.partition}-${rangeName(range)}`;
    return `${folder && `${folder}/`}${name}${this.#name && `-${this.#name}`}${extension}`;
  }

  rejectedPath(range: SegmentRange): string {
    return this.objectPath(REJECTED_FOLDER, range, '.rejected');
  }

  /** Why a partitioner's folder cannot hold an object, if it cannot. */
  folderFault(folder: string, path: string): string | undefined {
    if (!isPlainFolder(folder)) return 'its folder is not a plain path below the prefix';
    const names = folder.split('/');
    if (names[0] === INDEX_FOLDER || names[0] === REJECTED_FOLDER) return 'its folder is reserved';
    const isTooLong =
      Buffer.byteLength(this.prefix + path) > MAX_KEY_BYTES ||
      names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES);
    return isTooLong ? "its folder's name is too long" : undefined;
  }
}

export function isPlainFolder(folder: string): boolean {
  if (/[\\\x00-\x1f\x7f\ufffe\uffff\p{Surrogate}]/u.test(folder)) return false;
  return folder === '' || folder.split('/').every((name) => !/^\.{0,2}$/.test(name));
}

export function describeRange({ topic, partition, startOffset, endOffset }: SegmentRange): string {
  return `offsets ${startOffset} to ${endOffset - 1} of ${topic} partition ${partition}`;
}

function rangeName({ startOffset, endOffset, topicId }: SegmentRange): string {
  const padded = (offset: number): string => String(offset).padStart(OFFSET_DIGITS, '0');
  return `${padded(startOffset)}-${padded(endOffset)}${topicId && `-${topicId}`}`;
}
