import type { Readable } from 'node:stream';
import type * as Sdk from '@aws-sdk/client-sqs';

type Signer = Awaited<ReturnType<Sdk.SQSClient['config']['signer']>>;
type HttpRequest = Parameters<Signer['sign']>[0];

/**
 * Sends batches past the SDK's middleware and serializer, which cost more than all else in a mirror.
 * It repeats the SDK's last successful request with a new body, through the SDK's signer and
 * sockets. Whatever fails is sent again by the SDK, so retries, clock skew and errors stay its job.
 * The signature covers the body's SHA-256, which makes the SDK's MD5 check needless.
 */
export class DirectSender {
  readonly #sdk: typeof Sdk;
  readonly #client: Sdk.SQSClient;
  #model: HttpRequest | undefined;

  /** Only for a client of our own: a user's may have middleware that must see every call. */
  constructor(sdk: typeof Sdk, client: Sdk.SQSClient) {
    this.#sdk = sdk;
    this.#client = client;
  }

  async send(input: Sdk.SendMessageBatchRequest, abortSignal: AbortSignal): Promise<unknown> {
    if (this.#model) {
      const reply = await this.#sendLike(this.#model, input, abortSignal).catch(() => undefined);
      if (reply) return reply;
      this.#model = undefined;
    }
    const command = new this.#sdk.SendMessageBatchCommand(input);
    command.middlewareStack.add(
      (next) => async (args) => {
        const request = args.request as HttpRequest;
        const unsigned = { ...request, headers: { ...request.headers }, body: undefined };
        const result = await next(args);
        if (unsigned.headers['content-type']?.includes('json')) this.#model = unsigned;
        return result;
      },
      { step: 'build', priority: 'low' },
    );
    return this.#client.send(command, { abortSignal });
  }

  async #sendLike(model: HttpRequest, input: object, abortSignal: AbortSignal): Promise<unknown> {
    const { config } = this.#client;
    const body = Buffer.from(JSON.stringify(input));
    const headers = { ...model.headers, 'content-length': String(body.length) };
    const signingDate = new Date(Date.now() + config.systemClockOffset);
    const request = await (
      await config.signer()
    ).sign({ ...model, headers, body }, { signingDate });
    const handled = await config.requestHandler.handle(request, { abortSignal });
    const response = handled.response as { statusCode: number; body: Readable };
    const reply = Buffer.from(await config.streamCollector(response.body));
    return response.statusCode === 200 ? JSON.parse(reply.toString()) : undefined;
  }
}
