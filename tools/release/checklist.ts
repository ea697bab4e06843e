/** Runs one check and prints how it went. A failure sets the exit code, and gives false. */
export async function check(name: string, action: () => Promise<unknown>): Promise<boolean> {
  const began = performance.now();
  try {
    const note = await action();
    const seconds = Math.round((performance.now() - began) / 1000);
    console.log(`ok   ${name}${typeof note === 'string' ? `: ${note}` : ''} (${seconds} s)`);
    return true;
  } catch (error) {
    console.log(`FAIL ${name}\n${(error as Error).message}`);
    process.exitCode = 1;
    return false;
  }
}
