// Keeps what is posted, unread, so that a database's speed does not hide a client's. A GET answers
// with a digest of the points, and forgets them.
import { createServer } from 'node:http';
import { serveAsHelper } from '../../fixtures/helper-server.js';

const BOOLEANS: Record<string, string> = { T: 'true', F: 'false' };

let bodies: Buffer[][] = [];

/** FNV-1a. */
function hash(text: string): number {
  let state = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) state = Math.imul(state ^ text.charCodeAt(i), 0x01000193);
  return state;
}

/** Blind to the order of keys, to how a number is spelled, and to what keeps our points apart. */
function hashPoint(line: string): number {
  const tagsEnd = line.indexOf(' ');
  const fieldsEnd = line.lastIndexOf(' ');
  const tags = line.slice(0, tagsEnd).split(',');
  let sum = hash(line.slice(fieldsEnd + 1, fieldsEnd + 14));
  for (const tag of tags) if (!tag.startsWith('kafka_source=')) sum += hash(`tag ${tag}`);
  for (const field of line.slice(tagsEnd + 1, fieldsEnd).split(',')) {
    const [key, value = ''] = field.split('=');
    sum += hash(`${key}=${/^[-\d]/.test(value) ? Number(value) : (BOOLEANS[value] ?? value)}`);
  }
  return Math.imul(sum, sum >>> 7);
}

function digest(): { points: number; checksum: number } {
  let points = 0;
  let checksum = 0;
  for (const chunks of bodies) {
    for (const line of Buffer.concat(chunks).toString().split('\n').filter(Boolean)) {
      points++;
      // The same tenth of the points for every contender: those on a whole second.
      if (line.startsWith('000', line.lastIndexOf(' ') + 11))
        checksum = (checksum + hashPoint(line)) | 0;
    }
  }
  bodies = [];
  return { points, checksum };
}

serveAsHelper(
  createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
    if (request.method === 'GET') return void response.end(JSON.stringify(digest()));
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', () => {
      bodies.push(chunks);
      response.writeHead(204).end();
    });
  }),
);
