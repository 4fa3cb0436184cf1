import { formatTaskShape } from '../../messages/fit.ts';
import { createFormatter, type Formatter } from '../../messages/formatter.ts';
import { type FitEvaluation, getNormalizedShape } from '../../simulation/fit-evaluation.ts';

/** Unlike the snapshot's formatter, it also names the resources that only the task has. */
export const createTaskFormatter = ({ context, request }: FitEvaluation): Formatter =>
  createFormatter({ kind: context.cluster.kind, resourceNames: request.task.resourceNames });

/** Returns the task's shape after rounding, as in "1 CPU and 8 GiB with port 80". */
export const formatEvaluatedShape = (evaluation: FitEvaluation): string =>
  formatTaskShape(getNormalizedShape(evaluation), createTaskFormatter(evaluation));
