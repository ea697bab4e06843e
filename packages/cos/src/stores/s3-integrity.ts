import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type { PutObjectCommand, UploadPartCommand } from '@aws-sdk/client-s3';

const CHECKSUM_STEP_BYTES = 4 * 1024 * 1024;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

interface HttpRequest {
  protocol: string;
  hostname: string;
  headers: Record<string, string>;
}

/** Whether nobody on the way can read or change a request. */
export function isPrivateChannel({ protocol, hostname }: Omit<HttpRequest, 'headers'>): boolean {
  return protocol === 'https:' || LOOPBACK.test(hostname);
}

/** As `x-amz-checksum-crc32` wants it. The SDK would stall the event loop for the whole body. */
export async function checksumOf(body: Uint8Array): Promise<string> {
  let checksum = 0;
  for (let start = 0; start < body.length; start += CHECKSUM_STEP_BYTES) {
    if (start > 0) await setImmediate();
    checksum = crc32(body.subarray(start, start + CHECKSUM_STEP_BYTES), checksum);
  }
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(checksum);
  return bytes.toString('base64');
}

/**
 * Leaves an upload with one pass over its body. With a CRC in a signed header, on a channel that
 * nobody can tamper with, the SDK's SHA-256 adds nothing. Without our CRC it is all there is.
 */
export function hashOnce<Command extends PutObjectCommand | UploadPartCommand>(
  command: Command,
  signPayload: boolean,
): Command {
  const hasChecksum = command.input.ChecksumCRC32 !== undefined;
  (command as PutObjectCommand).middlewareStack.add(
    (next) => (args) => {
      const request = args.request as HttpRequest;
      if (!hasChecksum) {
        const entries = Object.entries(request.headers);
        request.headers = Object.fromEntries(entries.filter(([name]) => !/checksum/i.test(name)));
      } else if (!signPayload && isPrivateChannel(request)) {
        request.headers['x-amz-content-sha256'] = 'UNSIGNED-PAYLOAD';
      }
      return next(args);
    },
    { step: 'build', priority: 'low' },
  );
  return command;
}
