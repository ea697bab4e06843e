import { hasCode, integerOption, MillraceError } from '@millrace/core';
import {
  hasObject,
  type ObjectStore,
  type PutOptions,
  type RequestOptions,
} from './object-store.js';
import { loadS3Sdk, S3Connection, type S3ClientSource } from './s3-connection.js';
import { failureOf } from './s3-errors.js';
import { uploadInParts, uploadWhole, type Dialect, type Upload } from './s3-upload.js';

const MIB = 1024 * 1024;
const REFUSED_HEADER =
  /checksum|crc32|if-none-match|conditional|sha256|not (implemented|supported)/i;

const DIALECTS: readonly Dialect[] = [
  { checksum: true, conditional: true },
  { checksum: false, conditional: true },
  { checksum: true, conditional: false },
  { checksum: false, conditional: false },
];

export interface S3StoreOptions {
  bucket: string;
  /**
   * Your `S3Client`, which stays yours to destroy, or a function that makes one for the store to
   * own. By default, one that is configured by the environment.
   */
  client?: S3ClientSource;
  /** Such as `'AES256'` or `'aws:kms'`. The default is the bucket's, or KMS with `kmsKeyId`. */
  serverSideEncryption?: string;
  kmsKeyId?: string;
  /** Such as `'STANDARD_IA'`. Manifests stay in the default class. */
  storageClass?: string;
  tags?: Readonly<Record<string, string>>;
  /** A canned ACL, such as `'bucket-owner-full-control'`. */
  acl?: string;
  /** For one request, with its body and the SDK's retries. Default 120 s. */
  requestTimeoutMs?: number;
  /** A larger object goes up in parts. Default 64 MiB. */
  multipartThresholdBytes?: number;
  /** Default 16 MiB, and at least 5 MiB. */
  partBytes?: number;
  /** Signs each body's SHA-256 over https too, for a bucket whose policy asks for that. */
  signPayload?: boolean;
}

/**
 * A bucket in Amazon S3, or in any store that speaks its protocol.
 * @example
 * import { S3Client } from '@aws-sdk/client-s3';
 * const store = new S3Store({ bucket: 'lake', client: new S3Client({ region: 'eu-west-1' }) });
 */
export class S3Store implements ObjectStore {
  readonly bucket: string;
  readonly #connection: S3Connection;
  readonly #attributes: Upload['attributes'];
  readonly #multipartThresholdBytes: number;
  readonly #partBytes: number;
  readonly #signPayload: boolean;
  /** Each loses the dialects that the store has refused. */
  readonly #dialects = { whole: DIALECTS, inParts: DIALECTS };

  constructor(options: S3StoreOptions) {
    const { bucket, kmsKeyId, tags, client = defaultClient } = options;
    if (!bucket || (bucket.includes('/') && !bucket.startsWith('arn:'))) {
      throw new MillraceError(
        'INVALID_OPTION',
        `S3Store needs a bucket's name alone, but has "${bucket}". A path is the sink's prefix.`,
      );
    }
    this.bucket = bucket;
    const timeoutMs = integerOption('requestTimeoutMs', options.requestTimeoutMs ?? 120_000);
    this.#connection = new S3Connection(bucket, client, timeoutMs);
    this.#partBytes = integerOption('partBytes', options.partBytes ?? 16 * MIB, 5 * MIB);
    const threshold = options.multipartThresholdBytes ?? 64 * MIB;
    this.#multipartThresholdBytes = integerOption('multipartThresholdBytes', threshold);
    this.#signPayload = options.signPayload ?? false;
    this.#attributes = {
      ServerSideEncryption: options.serverSideEncryption ?? (kmsKeyId && 'aws:kms'),
      SSEKMSKeyId: kmsKeyId,
      StorageClass: options.storageClass,
      Tagging: tags && new URLSearchParams(tags).toString().replaceAll('+', '%20'),
      ACL: options.acl,
    } as Upload['attributes'];
  }

  async put(key: string, body: Uint8Array, options: PutOptions = {}): Promise<boolean> {
    const attributes = { ...this.#attributes, ContentType: options.contentType };
    if (options.isIndex) attributes.StorageClass = undefined;
    const upload = {
      key,
      body,
      attributes,
      signPayload: this.#signPayload,
      signal: options.signal,
    };
    let firstRefusal: unknown;
    const method = body.length > this.#multipartThresholdBytes ? 'inParts' : 'whole';
    for (const dialect of this.#dialects[method]) {
      try {
        if (!(await this.#upload(method, { ...upload, ...dialect }))) return false;
        this.#dialects[method] = DIALECTS.slice(DIALECTS.indexOf(dialect));
        return true;
      } catch (error) {
        if (!isRefusedHeader(error)) throw error;
        firstRefusal ??= error;
      }
    }
    throw firstRefusal;
  }

  async get(key: string, { signal }: RequestOptions = {}): Promise<Buffer | undefined> {
    try {
      const action = { key, right: 's3:GetObject' } as const;
      return await this.#connection.request(action, signal, async ({ sdk, client, options }) => {
        const command = new sdk.GetObjectCommand({ Bucket: this.bucket, Key: key });
        const { Body } = await client.send(command, options);
        const chunks: Buffer[] = [];
        for await (const chunk of Body as AsyncIterable<Buffer>) chunks.push(chunk);
        return Buffer.concat(chunks);
      });
    } catch (error) {
      if (failureOf(error)?.name === 'NoSuchKey') return undefined;
      throw error;
    }
  }

  async *list(prefix: string, { signal }: RequestOptions = {}): AsyncGenerator<string> {
    const action = { key: prefix, right: 's3:ListBucket' } as const;
    let ContinuationToken: string | undefined;
    do {
      const input = { Bucket: this.bucket, Prefix: prefix, ContinuationToken };
      const page = await this.#connection.request(action, signal, ({ sdk, client, options }) =>
        client.send(new sdk.ListObjectsV2Command(input), options),
      );
      for (const { Key } of page.Contents ?? []) if (Key) yield Key;
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
  }

  /** Writes an empty object, as no other request is sure to be allowed to a role that only writes. */
  async checkWritable(key: string, { signal }: RequestOptions = {}): Promise<void> {
    // Some stores would make a mistyped bucket on the first write.
    await this.#isKnownToExist(key, signal);
    await this.put(key, new Uint8Array(), { isIndex: true, signal });
  }

  close(): Promise<void> {
    return this.#connection.close();
  }

  async #upload(method: 'whole' | 'inParts', upload: Upload): Promise<boolean> {
    if (!upload.conditional && (await this.#isKnownToExist(upload.key, upload.signal)))
      return false;
    try {
      await (method === 'inParts'
        ? uploadInParts(this.#connection, upload, this.#partBytes)
        : uploadWhole(this.#connection, upload));
      return true;
    } catch (error) {
      if (failureOf(error)?.status === 412) return false;
      throw error;
    }
  }

  async #isKnownToExist(key: string, signal: AbortSignal | undefined): Promise<boolean> {
    try {
      return await hasObject(this, key, signal);
    } catch (error) {
      if (hasCode(error, 'STORE_ACCESS_DENIED')) return false;
      throw error;
    }
  }
}

async function defaultClient(): Promise<import('@aws-sdk/client-s3').S3Client> {
  return new (await loadS3Sdk()).S3Client({});
}

function isRefusedHeader(error: unknown): boolean {
  const failure = failureOf(error);
  if (!failure || !hasCode(error, 'STORE_REFUSED')) return false;
  const { status, name, message } = failure;
  return status === 501 || (status === 400 && REFUSED_HEADER.test(`${name} ${message}`));
}
