import { MillraceError, type Clock } from '@millrace/core';

export const IAM_ENDPOINT = 'https://iam.cloud.ibm.com/identity/token';

const RENEW_AFTER_SHARE = 0.75;
const REQUEST_TIMEOUT_MS = 10_000;
/** Spares IAM while it is failing, and while a bucket refuses a token that is sound. */
const MIN_RENEWAL_INTERVAL_MS = 30_000;

interface Token {
  value: string;
  obtainedAt: number;
  renewAt: number;
  expiresAt: number;
}

interface IamReply {
  access_token?: unknown;
  expires_in?: unknown;
  errorCode?: unknown;
}

/** Exchanges an API key for bearer tokens, well before each expires and one request at a time. */
export class IamTokens {
  readonly #apiKey: string;
  readonly #endpoint: URL;
  readonly #clock: Clock;
  #token: Token | undefined;
  #renewal: Promise<Token> | undefined;

  constructor(apiKey: string, endpoint: URL, clock: Clock) {
    this.#apiKey = apiKey;
    this.#endpoint = endpoint;
    this.#clock = clock;
  }

  async current(): Promise<string> {
    const old = this.#token;
    if (old && this.#clock.now() < old.renewAt) return old.value;
    try {
      this.#renewal ??= this.#request().finally(() => (this.#renewal = undefined));
      return (await this.#renewal).value;
    } catch (error) {
      const now = this.#clock.now();
      if (!old || now >= old.expiresAt) throw error;
      old.renewAt = Math.min(now + MIN_RENEWAL_INTERVAL_MS, old.expiresAt);
      return old.value;
    }
  }

  /** After a request begun at this time was denied: whether to send it again, with a newer token. */
  refused(begunAt: number): boolean {
    const token = this.#token;
    if (!token) return true;
    if (this.#clock.now() - token.obtainedAt < MIN_RENEWAL_INTERVAL_MS)
      return token.obtainedAt >= begunAt;
    this.#token = undefined;
    return true;
  }

  async #request(): Promise<Token> {
    const obtainedAt = this.#clock.now();
    const { host } = this.#endpoint;
    const response = await fetch(this.#endpoint, {
      method: 'POST',
      headers: { accept: 'application/json' },
      body: new URLSearchParams({
        grant_type: 'urn:ibm:params:oauth:grant-type:apikey',
        response_type: 'cloud_iam',
        apikey: this.#apiKey,
      }),
      redirect: 'manual',
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    }).catch((cause: unknown) => {
      const message = `IBM's IAM at ${host} did not answer. If this lasts, check the network.`;
      throw new MillraceError('IAM_UNAVAILABLE', message, { cause, retriable: true });
    });

    // Nothing else of a reply goes into an error, as it may quote the request.
    const reply = ((await response.json().catch(() => null)) ?? {}) as IamReply;
    const { access_token: value, expires_in: seconds, errorCode } = reply;
    if (response.ok && typeof value === 'string' && typeof seconds === 'number') {
      const renewAt = obtainedAt + seconds * 1000 * RENEW_AFTER_SHARE;
      return (this.#token = { value, obtainedAt, renewAt, expiresAt: obtainedAt + seconds * 1000 });
    }
    const { status } = response;
    const code =
      typeof errorCode === 'string' && /^BXN\w{1,10}$/.test(errorCode) ? ` ${errorCode}` : '';
    if (status >= 400 && status < 500 && status !== 408 && status !== 429) {
      const message = `IBM's IAM at ${host} refused the API key (${status}${code}). Copy the credential again.`;
      throw new MillraceError('IAM_REFUSED', message);
    }
    const message = `IBM's IAM at ${host} gave no token (${status}${code}).`;
    throw new MillraceError('IAM_UNAVAILABLE', message, { retriable: true });
  }
}
