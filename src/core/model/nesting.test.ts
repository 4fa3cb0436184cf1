import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_NESTING_DEPTH, NestingDepthChecker } from './nesting.ts';

test('the depth limit is exact for any string content and any chunk size', async () => {
  const syntaxText = fc.string({ unit: fc.constantFrom('[', ']', '{', '}', '"', '\\', 'é'), maxLength: 12 });
  const property = fc.property(
    syntaxText,
    fc.integer({ min: 1, max: 40 }),
    fc.boolean(),
    async (text, chunkSize, isOverLimit) => {
      let value: unknown = text;
      for (let depth = 0; depth < MAX_NESTING_DEPTH + Number(isOverLimit); depth++) {
        value = depth % 2 ? [[], text, value] : { [text]: value };
      }
      const bytes = Buffer.from(JSON.stringify(value));
      const depthChecker = new NestingDepthChecker();
      let isTooDeep = false;
      for (let start = 0; start < bytes.length && !isTooDeep; start += chunkSize) {
        isTooDeep = depthChecker.isTooDeep(bytes.subarray(start, start + chunkSize));
      }
      expect(isTooDeep).toBe(isOverLimit);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
