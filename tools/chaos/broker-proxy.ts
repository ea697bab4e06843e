import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { LOOPBACK } from '../servers/ports.js';

interface Link {
  readonly client: Socket;
  readonly broker: Socket;
  hung: boolean;
  /** Requests that are being kept from the broker. */
  held?: Buffer[];
}

/** Stands between clients and one broker, and spoils their connections on demand. */
export class BrokerProxy {
  /** Asked for each piece of a reply. If true, half of it is delivered and the connection ends. */
  shouldCut: (() => boolean) | undefined;
  /** While set, new connections are accepted and hang too. */
  swallowsNew = false;
  private readonly links = new Set<Link>();
  private readonly server = createServer({ noDelay: true }, (client) => this.serve(client));
  private readonly brokerPort: number;

  constructor(brokerPort: number) {
    this.brokerPort = brokerPort;
  }

  /** Resolves with its port. */
  async listen(): Promise<number> {
    await once(this.server.listen(0, LOOPBACK), 'listening');
    return (this.server.address() as AddressInfo).port;
  }

  /** Silences the open connections for good, as a firewall that forgets them does. */
  hang(): void {
    for (const link of this.links) link.hung = true;
  }

  /** Holds requests back. The function delivers them, even where the client has given up since. */
  delayRequests(): () => void {
    const links = [...this.links];
    for (const link of links) link.held = [];
    return () => {
      for (const link of links) {
        for (const bytes of link.held ?? []) link.broker.write(bytes);
        link.held = undefined;
        if (link.client.destroyed) link.broker.end();
      }
    };
  }

  close(): void {
    this.server.close();
    for (const { client, broker } of this.links) {
      client.destroy();
      broker.destroy();
    }
  }

  private serve(client: Socket): void {
    const broker = connect({ host: LOOPBACK, port: this.brokerPort, noDelay: true });
    const link: Link = { client, broker, hung: this.swallowsNew };
    this.links.add(link);
    client.on('data', (bytes: Buffer) => {
      if (link.held) link.held.push(bytes);
      else if (!link.hung) broker.write(bytes);
    });
    broker.on('data', (bytes: Buffer) => {
      if (link.hung || !client.writable) return;
      if (this.shouldCut?.()) client.end(bytes.subarray(0, bytes.length >> 1));
      else client.write(bytes);
    });
    client.on('close', () => {
      this.links.delete(link);
      if (!link.held) broker.destroy();
    });
    broker.on('close', () => {
      if (!link.hung) client.destroy();
    });
    for (const socket of [client, broker]) socket.on('error', () => undefined);
  }
}
