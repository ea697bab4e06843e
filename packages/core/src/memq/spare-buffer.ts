/**
 * Keeps one used reply buffer for the next reply, since a new buffer for each object makes for a
 * full garbage collection every few objects. An idle client lets it go.
 */
export class SpareBuffer {
  private spare: WeakRef<ArrayBufferLike> | undefined;

  take(length: number): Buffer {
    const spare = this.spare?.deref();
    // A much larger one would hold more than the budget counts.
    if (!spare || spare.byteLength < length || spare.byteLength > 2 * length) {
      return Buffer.allocUnsafeSlow(length + (length >>> 3)).subarray(0, length);
    }
    this.spare = undefined;
    return Buffer.from(spare, 0, length);
  }

  /** Only for a view of what `take` gave, once nothing reads it any more. */
  giveBack(bytes: Buffer): void {
    this.spare = new WeakRef(bytes.buffer);
  }
}
