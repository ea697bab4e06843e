import { once } from 'node:events';
import { Agent, createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LOOPBACK } from '../servers/ports.js';

const ERROR_CODES = { 500: 'InternalError', 503: 'SlowDown' };

export interface Mistreatment {
  /** Whether the store gets the request all the same. */
  forward: boolean;
  /** With `'never'`, the connection stays open and silent for good. */
  answer: 200 | 500 | 503 | 'never';
}

/** Stands between clients and an S3 server, and replaces its answers on demand. */
export class StoreProxy {
  /** Asked for each request. */
  mistreat: ((request: IncomingMessage) => Mistreatment | undefined) | undefined;
  private readonly agent = new Agent({ keepAlive: true });
  private readonly server = createServer((asked, reply) => this.serve(asked, reply));
  private readonly storePort: string;

  constructor(storeEndpoint: string) {
    this.storePort = new URL(storeEndpoint).port;
  }

  /** Resolves with its endpoint. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, LOOPBACK), 'listening');
    return `http://${LOOPBACK}:${(this.server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
    this.agent.destroy();
  }

  private serve(asked: IncomingMessage, reply: ServerResponse): void {
    const { forward = true, answer } = this.mistreat?.(asked) ?? {};
    const answerInstead = (): void => {
      if (answer === 200) reply.end();
      if (answer !== 500 && answer !== 503) return;
      reply.writeHead(answer).end(`<Error><Code>${ERROR_CODES[answer]}</Code></Error>`);
    };
    if (!forward) return void asked.resume().on('end', answerInstead);

    const { method, url: path, headers } = asked;
    const target = { host: LOOPBACK, port: this.storePort, agent: this.agent };
    const forwarded = request({ ...target, method, path, headers }, (real) => {
      if (answer) real.resume().on('end', answerInstead);
      else real.pipe(reply.writeHead(real.statusCode ?? 502, real.headers));
    });
    forwarded.on('error', () => reply.destroy());
    asked.on('error', () => forwarded.destroy()).pipe(forwarded);
  }
}
