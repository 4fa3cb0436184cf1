import type { Operator } from '../model/filter-term.ts';

export const RELATIONAL_OPERATORS: Readonly<Partial<Record<Operator, (left: number, right: number) => boolean>>> = {
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
};
