// The query server of the delivery job, in a process of its own. Arguments: brokers, topic.
import { createServer } from 'node:http';
import { QueryEngine, serveQueries } from '@millrace/query';
import { serveAsHelper } from '../../fixtures/helper-server.js';

const [brokers = '', topic] = process.argv.slice(2);
const server = createServer();
await serveQueries({ engine: new QueryEngine({ brokers: brokers.split(',') }), topic, server });
serveAsHelper(server);
