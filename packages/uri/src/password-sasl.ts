import { invalidSource } from './config-file.js';
import type { SaslOptions } from './endpoint.js';

const MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'] as const;

/** Checks SASL settings that were given as text. Its errors repeat none of them. */
export function passwordSasl(given: Record<string, unknown>, source: string): SaslOptions {
  const { password } = given;
  const username = typeof given.username === 'string' ? given.username.trim() : '';
  const mechanism = MECHANISMS.find(
    (name) => name === String(given.mechanism).trim().toLowerCase(),
  );
  if (!mechanism)
    throw invalidSource(`${source} needs a SASL mechanism: one of ${MECHANISMS.join(', ')}.`);
  if (username === '' || typeof password !== 'string') {
    throw invalidSource(`${source} needs both a SASL username and a password, as text.`);
  }
  return { mechanism, username, password };
}
