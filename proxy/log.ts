import { destination, type Logger, pino, stdTimeFunctions } from 'pino';

/** One JSON object a line, on stderr. */
export const createLog = (level: string): Logger =>
  pino(
    { level, base: null, timestamp: stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    destination({ dest: 2, sync: true }),
  );
