import {
  CreateBucketCommand,
  DeleteBucketCommand,
  DeleteObjectsCommand,
  paginateListObjectsV2,
  S3Client,
  type S3ClientConfig,
} from '@aws-sdk/client-s3';
import { SQSClient, type SQSClientConfig } from '@aws-sdk/client-sqs';
import { localAccount } from './addresses.js';
import { requireServer, uniqueName } from './running.js';

process.env.AWS_EC2_METADATA_DISABLED = 'true';
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

// The SDK writes into the credentials that it is given.
const account = (): typeof localAccount => structuredClone(localAccount);

/** A client of the local S3 server, or of `config.endpoint`. Call `destroy()` when done. */
export function s3Client(config: S3ClientConfig = {}): S3Client {
  const endpoint = config.endpoint ?? requireServer('s3').endpoint;
  return new S3Client({ ...account(), forcePathStyle: true, ...config, endpoint });
}

/** A client of the local SQS server, or of `config.endpoint`. Call `destroy()` when done. */
export function sqsClient(config: SQSClientConfig = {}): SQSClient {
  const endpoint = config.endpoint ?? requireServer('sqs').endpoint;
  return new SQSClient({ ...account(), useQueueUrlAsEndpoint: false, ...config, endpoint });
}

export async function createBucket(Bucket = uniqueName()): Promise<string> {
  const client = s3Client();
  await client.send(new CreateBucketCommand({ Bucket })).finally(() => client.destroy());
  return Bucket;
}

/** Deletes a bucket with all that is in it. */
export async function deleteBucket(Bucket: string): Promise<void> {
  const client = s3Client();
  try {
    for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket })) {
      const Objects = Contents.map(({ Key }) => ({ Key }));
      if (Objects.length === 0) continue;
      await client.send(new DeleteObjectsCommand({ Bucket, Delete: { Objects } }));
    }
    await client.send(new DeleteBucketCommand({ Bucket }));
  } finally {
    client.destroy();
  }
}
