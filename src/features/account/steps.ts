import type { Terminology } from '../../core/messages/terminology.ts';
import { ACCOUNT_REASONS, type AccountReason } from '../../core/model/account-reason.ts';
import { fromFixedPoint, type Resources, toFixedPoint } from '../../core/model/amounts.ts';
import type { AccountLine } from '../../core/queries/shared/account-lines.ts';
import type { Fill } from '../capacity-bar.tsx';

/** A row of the waterfall: a deduction, or the subtotal that remains after the deductions above it. */
export interface AccountStep {
  key: AccountReason | 'total' | 'idle' | 'offerable';
  label: string;
  isSubtotal: boolean;
  fill: Fill | 'total';
  amount: Resources;
  /** The sum of the lines below this one, which is the start position of its bar. */
  offset: Resources;
  /** The amount that corresponds to the full width of the bar. */
  scale: Resources;
  line: AccountLine | undefined;
}

/** A line whose input is missing is null, and its resources are in `usable`. So a sum is unknown only if `usable` is. */
function sumLinesFrom(account: readonly AccountLine[], firstReasonIndex: number): Resources {
  const usable = account.find(({ reason }) => reason === 'usable')?.amount;
  const sums = new Map<string, number | null>();
  for (const { amount } of account.filter(({ reason }) => ACCOUNT_REASONS.indexOf(reason) >= firstReasonIndex)) {
    for (const [name, value] of Object.entries(amount)) {
      const sum = fromFixedPoint(toFixedPoint(sums.get(name) ?? 0) + toFixedPoint(value ?? 0));
      sums.set(name, usable?.[name] === null ? null : sum);
    }
  }
  return Object.fromEntries(sums);
}

/** If `usableLabel` is null, no constraint applies and the last step is the offerable subtotal. */
export function buildAccountSteps(
  account: readonly AccountLine[],
  terminology: Terminology,
  usableLabel: string | null,
): AccountStep[] {
  const sumFromReason = (reason: AccountReason): Resources => sumLinesFrom(account, ACCOUNT_REASONS.indexOf(reason));
  const [total, idle] = [sumFromReason('allocated'), sumFromReason('unavailable')];
  const usableLine = account.find(({ reason }) => reason === 'usable');
  const createSubtotal = (
    key: AccountStep['key'],
    label: string,
    fill: AccountStep['fill'],
    amount: Resources,
  ): AccountStep => ({
    key,
    label,
    isSubtotal: true,
    fill,
    amount,
    offset: {},
    scale: key === 'total' ? total : idle,
    line: key === (usableLabel === null ? 'offerable' : 'usable') ? usableLine : undefined,
  });
  const listDeductions = (firstReason: AccountReason, endReason: AccountReason, scale: Resources): AccountStep[] =>
    account
      .filter(({ reason }) =>
        ACCOUNT_REASONS.slice(ACCOUNT_REASONS.indexOf(firstReason), ACCOUNT_REASONS.indexOf(endReason)).includes(
          reason,
        ),
      )
      .map((line) => ({
        key: line.reason,
        label: terminology.reasons[line.reason]?.label ?? line.reason,
        isSubtotal: false,
        fill: line.reason === 'allocated' ? 'allocated' : 'withheld',
        amount: line.amount,
        offset: sumLinesFrom(account, ACCOUNT_REASONS.indexOf(line.reason) + 1),
        scale,
        line,
      }));
  return [
    createSubtotal('total', 'Total', 'total', total),
    ...listDeductions('allocated', 'unavailable', total),
    createSubtotal('idle', 'Idle', 'idle', idle),
    ...listDeductions('unavailable', 'constraint', idle),
    createSubtotal('offerable', 'Offerable', 'offerable', sumFromReason('constraint')),
    ...(usableLabel === null
      ? []
      : [
          ...listDeductions('constraint', 'usable', idle),
          createSubtotal('usable', usableLabel, 'offerable', sumFromReason('usable')),
        ]),
  ];
}

/** False for an unknown (null) amount. */
export const isZeroAmount = ({ amount }: AccountStep): boolean => Object.values(amount).every((value) => value === 0);
