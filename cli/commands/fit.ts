import { DEFAULT_SETTINGS } from '../../proxy/settings.ts';
import { openSource } from '../../proxy/upstream/open-source.ts';
import type { Params } from '../../src/core/model/link.ts';
import type { FitResult } from '../../src/core/queries/fit/types.ts';
import { runQuery } from '../../src/core/queries/run-query.ts';
import { parseChangeRequest } from '../../src/core/queries/shared/parse-request.ts';
import { resolveSingleCluster, type SourceOptions } from '../sources.ts';
import { formatFit } from '../terminal/fit-text.ts';
import { printBlocks, printJson, printToStderr } from '../terminal/output.ts';

const EXIT_CODES = { yes: 0, no: 1, unknown: 2 } satisfies Record<FitResult['decision'], number>;

/** Returns the exit code. */
export async function runFit(options: SourceOptions & { json?: boolean }, params: Params): Promise<number> {
  const source = await openSource(await resolveSingleCluster(options), DEFAULT_SETTINGS.refreshMs);
  const { snapshot } = await source.pollForCommand({ loadsTasks: parseChangeRequest(params).removeFilter !== '' });
  const result = await runQuery('fit', snapshot, params);
  if (source.isDemo) printToStderr('These are demo figures.');
  if (options.json) {
    printJson(result);
  } else {
    const whatIfResult = result.hypothetical ? await runQuery('whatIf', snapshot, params) : null;
    printBlocks(formatFit(result, whatIfResult, snapshot.formatter.terminology));
  }
  return EXIT_CODES[result.decision];
}
