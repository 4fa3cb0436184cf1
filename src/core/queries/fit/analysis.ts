import { type Account, computeAccount, getIdleAmounts } from '../../evaluation/account.ts';
import type { Amounts } from '../../model/amounts.ts';
import type { Note } from '../../model/note.ts';
import type { RejectionCount } from '../../model/simulator.ts';
import { findBestCase, listFitNotes } from '../../simulation/bounds.ts';
import { decideFit, type FitDecision } from '../../simulation/fit-decision.ts';
import { evaluateFit, type FitEvaluation } from '../../simulation/fit-evaluation.ts';
import { findBindingLimit } from '../../simulation/placement.ts';
import { countRejections } from '../../simulation/rejections.ts';
import { listRemedies, type Remedy } from '../../simulation/remedies.ts';
import { type SimulationResult, simulateChanges } from '../../simulation/simulate-changes.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import { getFilterNotes } from '../shared/filter-notes.ts';
import type { FitInput } from './input.ts';

/** The result of a fit as codes and values, before it is formatted. */
export interface FitAnalysis {
  simulation: SimulationResult;
  /** The case that gives the upper bound, which `account` and `rejections` describe. */
  evaluation: FitEvaluation;
  decision: FitDecision;
  account: Account;
  idle: Amounts;
  /** The most frequent first. */
  rejections: RejectionCount[];
  /** How many of the tasks that fit would be on nodes with a maintenance window. */
  maintenanceTaskCount: number;
  remedies: Remedy[];
  /** For an uncertain outlook, the note that best explains the gap between the bounds is first. */
  notes: Note[];
}

function countMaintenanceTasks({ context, placement }: FitEvaluation): number {
  const taskCount = context.nodes.reduce(
    (sum, node, index) => sum + (node.maintenance ? (placement.taskCounts[index] as number) : 0),
    0,
  );
  return Math.min(placement.fits, taskCount);
}

/** Prefers a note whose loss is unbounded. */
const findBoundNote = (notes: readonly Note[]): Note | undefined =>
  notes.find(({ isUpperBound, maxFitReduction }) => isUpperBound && maxFitReduction === undefined) ??
  notes.find(({ isUpperBound }) => isUpperBound);

export async function analyzeFit(snapshot: ClusterSnapshot, { change, request }: FitInput): Promise<FitAnalysis> {
  const simulation = await simulateChanges(snapshot, change);
  const defaultCase = evaluateFit(simulation.context, request);
  const decision = decideFit(simulation, defaultCase);
  const evaluation = findBestCase(defaultCase);
  const { context, constraint, placement } = evaluation;
  const account = computeAccount(context, { filterMatches: constraint.filterMatches, placement });
  const maintenanceTaskCount = countMaintenanceTasks(evaluation);
  const notes = [
    ...getFilterNotes(simulation.context, request.filter),
    ...listFitNotes(defaultCase),
    ...simulation.missingInputNotes,
    ...simulation.notes,
  ];
  if (maintenanceTaskCount > 0) {
    const isLimited = findBindingLimit(placement) !== null;
    notes.push({
      kind: 'maintenance',
      message: { code: 'note.maintenance', taskCount: maintenanceTaskCount, isLimited },
    });
  }
  const boundNote = decision.outlook === 'uncertain' ? findBoundNote(notes) : undefined;
  return {
    simulation,
    evaluation,
    decision,
    account,
    idle: context.cluster.totals.idle ?? getIdleAmounts(account),
    rejections: countRejections(evaluation),
    maintenanceTaskCount,
    remedies: placement.fits < request.task.count ? listRemedies(defaultCase) : [],
    notes: boundNote ? [boundNote, ...notes.filter((note) => note !== boundNote)] : notes,
  };
}
