import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';

/** Each says whether it took the request. */
export interface Handlers {
  request(request: IncomingMessage, response: ServerResponse): boolean;
  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): boolean;
}

const mountListeners = new WeakSet<object>();

/**
 * Puts handlers before all of a server's listeners, present and future, which then see only what
 * the handlers leave. Returns what undoes it.
 */
export function mount(server: Server, handlers: Handlers): () => void {
  const emit = server.emit.bind(server) as (event: string, ...args: unknown[]) => boolean;
  let isMounted = true;
  // Node parts upgrades from requests only while someone listens for them.
  const wantUpgrades = (): void => undefined;
  mountListeners.add(wantUpgrades);
  server.on('upgrade', wantUpgrades);
  server.emit = (event: string, ...args: unknown[]): boolean => {
    if (!isMounted) return emit(event, ...args);
    if (event === 'request' && handlers.request(...(args as Parameters<Handlers['request']>))) {
      return true;
    }
    if (event !== 'upgrade') return emit(event, ...args);
    const upgrade = args as Parameters<Handlers['upgrade']>;
    if (handlers.upgrade(...upgrade)) return true;
    const listeners = server.listeners(event);
    // Another mount may lie under this one. The last to be asked deals with what nobody takes.
    if (listeners[0] !== wantUpgrades || listeners.some((one) => !mountListeners.has(one)))
      return emit(event, ...args);
    serveWithoutUpgrade(server, ...upgrade);
    return true;
  };
  return () => {
    isMounted = false;
    server.off('upgrade', wantUpgrades);
  };
}

/** Some HTTP clients, Java's among them, offer HTTP/2 by an upgrade that may be ignored. */
function serveWithoutUpgrade(
  server: Server,
  request: IncomingMessage,
  stream: Duplex,
  head: Buffer,
): void {
  const lines = [`${request.method ?? ''} ${request.url ?? ''} HTTP/${request.httpVersion}`];
  for (const [name, values = []] of Object.entries(request.headersDistinct)) {
    if (name !== 'upgrade') lines.push(...values.map((value) => `${name}: ${value}`));
  }
  stream.unshift(Buffer.concat([Buffer.from(`${lines.join('\r\n')}\r\n\r\n`, 'latin1'), head]));
  server.emit('encrypted' in stream ? 'secureConnection' : 'connection', stream);
}
