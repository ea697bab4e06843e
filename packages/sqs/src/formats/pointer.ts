// The body that Amazon's extended clients send in place of one that is kept in S3.

import { damagedBody } from './body-format.js';

const POINTER_CLASS = 'software.amazon.payloadoffloading.PayloadS3Pointer';

export interface Pointer {
  s3BucketName: string;
  s3Key: string;
}

export function writePointer(pointer: Pointer): string {
  return JSON.stringify([POINTER_CLASS, pointer]);
}

export function readPointer(body: string): Pointer {
  try {
    const [, { s3BucketName, s3Key }] = JSON.parse(body) as [string, Record<string, unknown>];
    if (typeof s3BucketName === 'string' && typeof s3Key === 'string') {
      return { s3BucketName, s3Key };
    }
  } catch {
    // The parser's message would quote the body.
  }
  throw damagedBody('its attributes say that it points to an object, but it does not');
}
