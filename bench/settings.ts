import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' }, data: { type: 'string' } },
});

export const settings = {
  sections: positionals,
  /** The number of samples per median. */
  runCount: Number(values.runs),
  /** "demo" or "recording". If unset, both are measured. */
  datasetName: values.data,
  nativeUiDirectory: process.env.BENCH_STOCK_UI,
  recordingDirectory: process.env.BENCH_RECORDING,
};
