const UNLOCK_CENTS = 100;
const CENTS_PER_MINUTE = 15;

export function fareFor(minutes: number): number {
  return UNLOCK_CENTS + minutes * CENTS_PER_MINUTE;
}
