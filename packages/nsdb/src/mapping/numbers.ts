const NUMERAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
/** More digits than any double has before its point. */
const MAX_WHOLE_DIGITS = 310;

export function isNumeral(text: string): boolean {
  return NUMERAL.test(text);
}

export function isLong(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

/** The exact value of a numeral that is whole, such as `20`, `20.0` or `2e1`. */
export function wholeNumber(numeral: string): bigint | undefined {
  const [, sign = '', whole = '', fraction = '', exponent = '0'] = NUMERAL.exec(numeral) ?? [];
  const digits = whole + fraction;
  const point = Math.max(whole.length + Number(exponent), 0);
  if (point > MAX_WHOLE_DIGITS || /[1-9]/.test(digits.slice(point))) return undefined;
  return BigInt(`${sign}0${digits.slice(0, point).padEnd(point, '0')}`);
}

/** A bigint for an integer that a double cannot hold safely; otherwise a number. */
export function exactNumber(numeral: string): number | bigint {
  const number = Number(numeral);
  const isUnsafe = !Number.isSafeInteger(number) && Number.isFinite(number);
  return isUnsafe && /^[+-]?\d+$/.test(numeral) ? BigInt(numeral) : number;
}

/** Whether a double gives an integer back with every digit. */
export function survivesAsDouble(integer: bigint): boolean {
  const number = Number(integer);
  return BigInt(number) === integer || String(number) === String(integer);
}
