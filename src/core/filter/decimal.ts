/** Returns NaN unless `text` is a plain decimal with at most 15 integer digits, which a double holds exactly. */
export const parseDecimal = (text: string): number =>
  /^[+-]?(?:\d{1,15}(?:\.\d*)?|\.\d+)$/.test(text) ? Number(text) : Number.NaN;
