import { S3Client } from '@aws-sdk/client-s3';
import type { EventTopic } from '../../fixtures/event-topic.js';
import type { Measure, Outcome } from '../../harness/suite.js';

export const OBJECT_BYTES = 16 * 1024 * 1024;

export interface Bucket {
  endpoint: string;
  region: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
  bucket: string;
}

export interface ArchiveInput extends Bucket {
  source: EventTopic;
  /** A small topic that is archived first, off the clock, to let the code be compiled. */
  warmUp: EventTopic;
  /** Unique to the turn. */
  groupId: string;
}

export interface RestoreInput extends ArchiveInput {
  targets: Record<Stage, string>;
}

/** Also the prefix of its objects. */
export type Stage = 'warmUp' | 'source';

export function clientOf({ endpoint, region, credentials }: Bucket): S3Client {
  return new S3Client({ endpoint, region, credentials: { ...credentials }, forcePathStyle: true });
}

/** Does a job once to warm up, and once on the clock. It resolves with how many records it took. */
export async function inStages(
  input: ArchiveInput,
  measure: Measure,
  job: (stage: Stage, client: S3Client, timed: Measure) => Promise<number>,
): Promise<Outcome> {
  const client = clientOf(input);
  await job('warmUp', client, async (work) => work());
  const records = await job('source', client, measure);
  client.destroy();
  return { records };
}
