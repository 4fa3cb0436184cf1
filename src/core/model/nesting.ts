/** The deepest structure in any response is a queue hierarchy, which uses three JSON levels per queue level. */
export const MAX_NESTING_DEPTH = 500;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** "[" and "{", and "]" and "}", differ only in this bit. */
const BRACKET_TYPE_BIT = 0x20;
const OPENING_BRACE = 0x7b;
const CLOSING_BRACE = 0x7d;

/**
 * Tracks the nesting depth of a JSON byte stream. The check precedes parsing, because parsing deeply nested input can
 * exhaust the heap, and traversing it can overflow the stack.
 */
export class NestingDepthChecker {
  #depth = 0;
  #inString = false;
  /** 1 if the previous chunk ended with the backslash of an escape sequence, else 0. */
  #skipByteCount = 0;

  isTooDeep(chunk: Uint8Array): boolean {
    const { length } = chunk;
    let depth = this.#depth;
    let isInString = this.#inString;
    let index = this.#skipByteCount;
    while (index < length) {
      if (isInString) {
        while (index < length) {
          const byte = chunk[index++];
          if (byte === BACKSLASH) index++;
          else if (byte === QUOTE) {
            isInString = false;
            break;
          }
        }
      } else {
        const byte = chunk[index++] as number;
        if (byte === QUOTE) isInString = true;
        else if ((byte | BRACKET_TYPE_BIT) === CLOSING_BRACE) depth--;
        else if ((byte | BRACKET_TYPE_BIT) === OPENING_BRACE && ++depth > MAX_NESTING_DEPTH) return true;
      }
    }
    this.#depth = depth;
    this.#inString = isInString;
    this.#skipByteCount = index - length;
    return false;
  }
}
