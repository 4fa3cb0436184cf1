export const MAX_EXCERPT_LENGTH = 40;

/** Quotes user input for a message, truncated to `MAX_EXCERPT_LENGTH` characters. */
export const quoteExcerpt = (text: string): string =>
  `"${text.length > MAX_EXCERPT_LENGTH ? `${text.slice(0, MAX_EXCERPT_LENGTH)}…` : text}"`;
