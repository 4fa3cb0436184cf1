import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFreeTextFilter } from './free-text.ts';

const maskSecrets = createFreeTextFilter(100);

test.for([
  ['sqoop import --password hunter2 --table t', 'sqoop import --password *** --table t'],
  ['mysql://u:p@ss/w0rd@db/x', 'mysql://***@db/x'],
  ['s3a://AKIA:wJal/K7MD@bucket/x', 's3a://***@bucket/x'],
  ['jdbc:oracle:thin:scott/tiger@db', 'jdbc:oracle:thin:***@db'],
  ["CREATE USER a IDENTIFIED BY 'hunter2'", 'CREATE USER a IDENTIFIED BY ***'],
  ["OPTIONS (user 'a', password 'hunter2')", "OPTIONS (user 'a', password ***)"],
  ['password="two words" next', 'password=*** next'],
  ['https://blob/x?sv=1&sig=abc', 'https://blob/x?sv=1&sig=***'],
  ['password reset emails by key range', 'password reset emails by key range'],
])('%s', ([text, expected]) => {
  expect(maskSecrets(text)).toBe(expected);
});

test('no part of a password remains, at any truncation offset', async () => {
  const prefixes = fc.string({ unit: fc.constantFrom(...'ab /:'), maxLength: 120, size: 'max' });
  const secretSyntaxes = fc.constantFrom('x://u:ZZ@ZZ/ZZ@h', 'password="ZZ ZZ"', '--password ZZ', 'token: ZZ');
  await fc.assert(
    fc.property(prefixes, secretSyntaxes, (prefix, secret) => !maskSecrets(`${prefix} ${secret}`).includes('Z')),
    { seed: 1 },
  );
});
