/** Lets any number of loops sleep until something that they wait for may have happened. */
export class Wakeup {
  private sleepers: (() => void)[] = [];

  next(): Promise<void> {
    return new Promise((resolve) => this.sleepers.push(resolve));
  }

  wake(): void {
    for (const resolve of this.sleepers.splice(0)) resolve();
  }
}
