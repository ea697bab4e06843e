import type { CompletedPart, CreateMultipartUploadRequest } from '@aws-sdk/client-s3';
import { forEachConcurrently } from '../concurrency.js';
import type { S3Call, S3Connection } from './s3-connection.js';
import { checksumOf, hashOnce } from './s3-integrity.js';

const MAX_PARTS = 10_000;
const CONCURRENT_PARTS = 4;

/** What some S3-compatible stores refuse. */
export interface Dialect {
  checksum: boolean;
  conditional: boolean;
}

export interface Upload extends Dialect {
  key: string;
  body: Uint8Array;
  attributes: Pick<
    CreateMultipartUploadRequest,
    'ContentType' | 'ServerSideEncryption' | 'SSEKMSKeyId' | 'StorageClass' | 'Tagging' | 'ACL'
  >;
  signPayload: boolean;
  signal: AbortSignal | undefined;
}

export async function uploadWhole(connection: S3Connection, upload: Upload): Promise<void> {
  const { key, body, signal } = upload;
  const input = {
    ...upload.attributes,
    Bucket: connection.bucket,
    Key: key,
    Body: body,
    ChecksumCRC32: upload.checksum ? await checksumOf(body) : undefined,
    IfNoneMatch: upload.conditional ? '*' : undefined,
  };
  const action = { key, right: 's3:PutObject', bodyBytes: body.length } as const;
  await connection.request(action, signal, ({ sdk, client, options }) =>
    client.send(hashOnce(new sdk.PutObjectCommand({ ...input }), upload.signPayload), options),
  );
}

export async function uploadInParts(
  connection: S3Connection,
  upload: Upload,
  partBytes: number,
): Promise<void> {
  const { key, body, checksum } = upload;
  const action = { key, right: 's3:PutObject', once: true } as const;
  const request = <T>(send: (call: S3Call) => Promise<T>): Promise<T> =>
    connection.request(action, upload.signal, send);
  const object = { Bucket: connection.bucket, Key: key };

  const { UploadId } = await request(({ sdk, client, options }) => {
    const ChecksumAlgorithm = checksum ? 'CRC32' : undefined;
    const input = { ...upload.attributes, ...object, ChecksumAlgorithm } as const;
    return client.send(new sdk.CreateMultipartUploadCommand(input), options);
  });
  try {
    const size = Math.max(partBytes, Math.ceil(body.length / MAX_PARTS));
    const Parts = Array.from({ length: Math.ceil(body.length / size) }, (): CompletedPart => ({}));
    await forEachConcurrently(Parts.entries(), CONCURRENT_PARTS, async ([index, part]) => {
      const Body = body.subarray(index * size, (index + 1) * size);
      part.PartNumber = index + 1;
      part.ChecksumCRC32 = checksum ? await checksumOf(Body) : undefined;
      const input = { ...object, ...part, PartNumber: part.PartNumber, UploadId, Body };
      const partAction = { ...action, once: false, bodyBytes: Body.length };
      const { ETag } = await connection.request(
        partAction,
        upload.signal,
        ({ sdk, client, options }) =>
          client.send(
            hashOnce(new sdk.UploadPartCommand({ ...input }), upload.signPayload),
            options,
          ),
      );
      part.ETag = ETag;
    });
    await request(({ sdk, client, options }) => {
      const IfNoneMatch = upload.conditional ? '*' : undefined;
      const input = { ...object, UploadId, MultipartUpload: { Parts }, IfNoneMatch };
      return client.send(new sdk.CompleteMultipartUploadCommand(input), options);
    });
  } catch (error) {
    // Parts are billed until they are aborted, so this goes out even when the caller has given up.
    await connection
      .request(action, AbortSignal.timeout(5000), ({ sdk, client, options }) =>
        client.send(new sdk.AbortMultipartUploadCommand({ ...object, UploadId }), options),
      )
      .catch(() => undefined);
    throw error;
  }
}
