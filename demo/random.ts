/** Stateless pseudo-random and periodic functions, so that any node can be computed independently at any timestamp. */

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Hashes the arguments to a number in [0, 1). `salt` distinguishes several values for one `index`. */
export function getRandom(seed: number, index: number, salt: number): number {
  let bits = Math.imul(seed + 1, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b) ^ Math.imul(salt + 1, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function generateUuid(index: number, salt: number): string {
  const getHexWord = (wordIndex: number): string =>
    (getRandom(wordIndex, index, salt) * 2 ** 32).toString(16).padStart(8, '0');
  const [secondWord, thirdWord] = [getHexWord(1), getHexWord(2)];
  return `${getHexWord(0)}-${secondWord.slice(0, 4)}-4${secondWord.slice(5)}-a${thirdWord.slice(1, 4)}-${thirdWord.slice(4)}${getHexWord(3)}`;
}

export function sampleSine(now: number, periodMs: number, phase: number): number {
  return Math.sin(2 * Math.PI * (now / periodMs + phase));
}

/** Returns a load in [0, 1]: a daily sine wave plus two of shorter periods. `phase` is a fraction of a day. */
export function getLoadFactor(now: number, phase: number): number {
  return (
    0.5 +
    0.3 * sampleSine(now, DAY_MS, phase) +
    0.13 * sampleSine(now, 170 * MINUTE_MS, 3 * phase) +
    0.07 * sampleSine(now, 23 * MINUTE_MS, 7 * phase)
  );
}

/** Rounds `now` down to a multiple of `periodMs`, which gives a recent timestamp that is stable across polls. */
export function floorToPeriod(periodMs: number, now: number): number {
  return now - (now % periodMs);
}
