import type { S3Client, S3ClientConfig } from '@aws-sdk/client-s3';
import { MillraceError, systemClock, type Clock } from '@millrace/core';
import { loadS3Sdk, type S3ClientLike } from '../stores/s3-connection.js';
import { S3Failure } from '../stores/s3-errors.js';
import { isPrivateChannel } from '../stores/s3-integrity.js';
import { IAM_ENDPOINT, IamTokens } from './iam-tokens.js';

const REGION_IN_HOST =
  /^s3\.(?:private\.|direct\.)?([a-z\d-]+)\.(?:cloud-object-storage|amazonaws)\./;

export interface IbmClientOptions {
  /** The bucket's endpoint, such as `s3.eu-de.cloud-object-storage.appdomain.cloud`. */
  endpoint: string;
  /** An API key, which is exchanged for tokens at IAM. */
  apiKey?: string;
  resourceInstanceId?: string;
  /** Where both are given, these are used. */
  hmac?: { accessKeyId: string; secretAccessKey: string };
  /** By default, the one in the endpoint. */
  region?: string;
  /** Where tokens come from. Default `https://iam.cloud.ibm.com/identity/token`. */
  iamEndpoint?: string;
  clock?: Clock;
}

/**
 * The `client` of an `S3Store` in IBM Cloud Object Storage.
 * @example
 * const endpoint = 's3.eu-de.cloud-object-storage.appdomain.cloud';
 * new S3Store({ bucket: 'lake', client: ibmClient({ endpoint, apiKey: process.env.IBM_API_KEY }) });
 */
export function ibmClient(options: IbmClientOptions): () => Promise<S3ClientLike> {
  const { apiKey, hmac, clock = systemClock } = options;
  const endpoint = parseEndpoint('endpoint', options.endpoint, !hmac);
  const region = options.region ?? REGION_IN_HOST.exec(endpoint.hostname)?.[1] ?? 'us-east-1';
  const config = { endpoint: endpoint.href, region, forcePathStyle: true };
  if (hmac) return () => createClient({ ...config, credentials: { ...hmac } });
  if (!apiKey) throw new MillraceError('INVALID_OPTION', 'Give an apiKey or HMAC keys.');

  const iamEndpoint = parseEndpoint('iamEndpoint', options.iamEndpoint ?? IAM_ENDPOINT, true);
  if (iamEndpoint.pathname === '/') iamEndpoint.pathname = new URL(IAM_ENDPOINT).pathname;
  const tokens = new IamTokens(apiKey, iamEndpoint, clock);
  const { resourceInstanceId } = options;
  const instance = resourceInstanceId
    ? { 'ibm-service-instance-id': resourceInstanceId }
    : undefined;
  return async () => {
    const client = await createClient({
      ...config,
      // Never sent. Without any, the SDK would go looking for AWS's.
      credentials: { accessKeyId: 'unused', secretAccessKey: 'unused' },
      signer: {
        async sign(request) {
          const authorization = `Bearer ${await tokens.current()}`;
          return { ...request, headers: { ...request.headers, ...instance, authorization } };
        },
      },
    });
    renewWhenDenied(client, tokens, clock);
    return client;
  };
}

async function createClient(config: S3ClientConfig): Promise<S3Client> {
  return new (await loadS3Sdk()).S3Client(config);
}

/** A token can be revoked before its time. */
function renewWhenDenied(client: S3Client, tokens: IamTokens, clock: Clock): void {
  client.middlewareStack.add(
    (next) => (args) => {
      const begunAt = clock.now();
      return next(args).catch((error: unknown) => {
        const { status } = new S3Failure(error);
        if ((status === 401 || status === 403) && tokens.refused(begunAt)) return next(args);
        throw error;
      });
    },
    { step: 'build', priority: 'low' },
  );
}

/** Its errors leave the text out, as a key may have been pasted in its place. */
function parseEndpoint(option: string, text: string, carriesSecrets: boolean): URL {
  const invalid = (problem: string): MillraceError =>
    new MillraceError('INVALID_OPTION', `${option} ${problem}.`);
  const address = /^\w+:\/\//.test(text) ? text : `https://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (
    !url ||
    !/^https?:$/.test(url.protocol) ||
    url.password ||
    !/[.:]|^localhost$/.test(url.host)
  ) {
    throw invalid('must be a host or its URL, such as s3.us.cloud-object-storage.appdomain.cloud');
  }
  if (url.pathname.endsWith('/endpoints')) {
    throw invalid(
      "is IBM's catalogue of endpoints. Give the one on the bucket's configuration page",
    );
  }
  if (carriesSecrets && !isPrivateChannel(url))
    throw invalid('must use https, as it is sent a secret');
  return url;
}
