import { messageOf, MillraceError } from '../../errors.js';
import type { Sasl } from '../options.js';

const BUILT_IN_MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512', 'oauthbearer', 'aws'];
const SECRET_NAME = /password|secret|token/i;

/** One connection's SASL settings. It keeps their secrets out of errors. */
export class Login {
  readonly sasl: NonNullable<Sasl>;
  private readonly secrets: string[];
  private token = '';
  private providerFailed = false;

  constructor(sasl: NonNullable<Sasl>) {
    checkSasl(sasl);
    this.secrets = Object.entries<unknown>(sasl).flatMap(([name, value]) =>
      SECRET_NAME.test(name) && typeof value === 'string' ? [value] : [],
    );
    this.sasl =
      'oauthBearerProvider' in sasl
        ? { ...sasl, oauthBearerProvider: () => this.fetchToken(sasl) }
        : sasl;
  }

  /** It has no `cause`, as a token provider's error often holds the request that it made. */
  failure(address: string, error: unknown, hasWorked: boolean): MillraceError {
    const reason = [...this.secrets, this.token]
      .filter(Boolean)
      .reduce((text, secret) => text.replaceAll(secret, '***'), messageOf(error));
    const remedy = this.providerFailed
      ? 'Check oauthBearerProvider, which failed.'
      : 'Check the credentials, and that this listener offers the mechanism.';
    return new MillraceError(
      'AUTHENTICATION_FAILED',
      `Could not log in to ${address} by ${this.sasl.mechanism}: ${reason}. ${remedy}`,
      { retriable: hasWorked && this.providerFailed },
    );
  }

  private async fetchToken<Token extends { value: string }>(sasl: {
    oauthBearerProvider(): Promise<Token>;
  }): Promise<Token> {
    this.providerFailed = true;
    const token = await sasl.oauthBearerProvider();
    this.token = token.value;
    this.providerFailed = false;
    return token;
  }
}

export function checkSasl(sasl: Sasl): void {
  if (!sasl) return;
  const { mechanism, authenticationProvider, password } = sasl as Record<string, unknown>;
  const isKnown =
    typeof mechanism === 'string' &&
    (authenticationProvider !== undefined || BUILT_IN_MECHANISMS.includes(mechanism.toLowerCase()));
  if (!isKnown) {
    throw new MillraceError(
      'INVALID_OPTION',
      `sasl.mechanism must be one of ${BUILT_IN_MECHANISMS.join(', ')}, or come with an authenticationProvider.`,
    );
  }
  // Node's own complaint about a number would quote it.
  if (password !== undefined && typeof password !== 'string') {
    throw new MillraceError('INVALID_OPTION', 'sasl.password must be a string. Put it in quotes.');
  }
}
