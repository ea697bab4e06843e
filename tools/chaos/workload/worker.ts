// One process of a run. It loads first and then waits for its orders, so that it can start at once.
import { text } from 'node:stream/consumers';
import type { Orders } from './plan.js';
import { MEMBER } from './readers.js';
import { visit } from './visitor.js';
import { WRITER } from './writers.js';

const ROLES = { writer: WRITER, member: MEMBER, soak: [...WRITER, ...MEMBER, visit] };

const stopping = new AbortController();
process.once('SIGTERM', () => stopping.abort());
console.log('loaded');
const orders = JSON.parse(await text(process.stdin)) as Orders;
await Promise.all(ROLES[orders.role].map((work) => work(orders, stopping.signal)));
