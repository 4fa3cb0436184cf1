/** Decodes UTF-8, or UTF-16 with a byte-order mark, which Windows PowerShell's `>` writes. */
export const decodeFile = (bytes: Uint8Array): string =>
  new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes);
