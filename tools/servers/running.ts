import { randomBytes } from 'node:crypto';
import { findRunningServers, type Servers } from './addresses.js';

/** The address of a server that has to be running. */
export function requireServer<Name extends keyof Servers>(name: Name): NonNullable<Servers[Name]> {
  const address = findRunningServers()?.[name];
  if (!address) throw new Error(`No local ${name} server is running. Try \`npm run servers\`.`);
  return address;
}

/** A name that no other run uses, valid for a topic, a group, a bucket or a queue. */
export function uniqueName(prefix = 'test'): string {
  return `${prefix}-${randomBytes(6).toString('hex')}`;
}
