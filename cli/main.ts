#!/usr/bin/env node
import { CommanderError } from 'commander';
import { createProgram } from './program.ts';
import { flushOutput, printToStderr } from './terminal/output.ts';

const EXPECTED_ERROR_NAMES = ['InputError', 'MissingDataError', 'ResponseError'];

/** Prints `error` and returns the exit code. That is never 1, which scripts read as "too little room". */
function reportError(error: Error): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const cause = process.env.VACANCY_DEBUG ? error.stack : `${error.message} (VACANCY_DEBUG=1 shows where).`;
  printToStderr(EXPECTED_ERROR_NAMES.includes(error.name) ? error.message : `Something went wrong: ${cause}`);
  return 2;
}

// A reader such as `head` may close the pipe early.
process.stdout.on(
  'error',
  (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || process.exit(reportError(error)),
);
process.on('uncaughtException', (error) => process.exit(reportError(error)));

let exitCode = 0;
try {
  await createProgram((code) => {
    exitCode = code;
  }).parseAsync();
} catch (error) {
  exitCode = reportError(error as Error);
}
await flushOutput();
// Idle connections would keep the process alive.
process.exit(exitCode);
