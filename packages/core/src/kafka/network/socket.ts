import net from 'node:net';
import tls from 'node:tls';
import type { KafkaEndpoint } from '../options.js';

const KEEP_ALIVE_MS = 30_000;

export function formatAddress({ host, port }: { host: string; port: number }): string {
  return host.includes(':') && !host.startsWith('[') ? `[${host}]:${port}` : `${host}:${port}`;
}

export function parseAddress(address: string): { host: string; port: number } {
  const colon = address.lastIndexOf(':');
  const host = address.slice(0, colon).replace(/^\[(.*)\]$/, '$1');
  return { host, port: Number(address.slice(colon + 1)) };
}

/** The socket that kafkajs would open, but reading into our buffers and sending without delay. */
export function openSocket(
  address: string,
  ssl: KafkaEndpoint['ssl'],
  onread: net.OnReadOpts,
  onConnect: () => void,
): net.Socket {
  const options = { ...parseAddress(address), onread };
  const servername = net.isIP(options.host) ? undefined : options.host;
  const socket = ssl
    ? tls.connect({ servername, ...(ssl === true ? {} : ssl), ...options }, onConnect)
    : net.connect(options, onConnect);
  return socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_MS);
}
