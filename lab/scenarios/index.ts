import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { type Scenario, scenarioSchema } from '../../src/core/adapters/yarn/testing/scenario.ts';
import { CAPACITY_SCENARIOS } from './capacity.ts';
import { EDGE_CASE_SCENARIOS } from './edge-cases.ts';
import { FAIR_AND_FIFO_SCENARIOS } from './fair-and-fifo.ts';
import { FIELD_REPORT_SCENARIOS } from './field-reports.ts';
import { PENDING_SCENARIOS } from './pending.ts';
import { generateOverloadedScenario, generateRandomScenario } from './random.ts';
import { SCALING_SCENARIOS } from './scaling.ts';

export const SCENARIOS: Scenario[] = [
  ...FIELD_REPORT_SCENARIOS,
  ...CAPACITY_SCENARIOS,
  ...EDGE_CASE_SCENARIOS,
  ...PENDING_SCENARIOS,
  ...SCALING_SCENARIOS,
  ...FAIR_AND_FIFO_SCENARIOS,
];

/** `name` is a built-in scenario's name, `random-SEED`, `busy-SEED`, or the path of a YAML or JSON file. */
export async function loadScenario(name: string): Promise<Scenario> {
  const [, kind, seed] = /^(random|busy)-(\d+)$/.exec(name) ?? [];
  if (seed) return (kind === 'busy' ? generateOverloadedScenario : generateRandomScenario)(Number(seed));
  if (/\.(ya?ml|json)$/i.test(name)) {
    const result = scenarioSchema.safeParse(parse(readFileSync(name, 'utf8')));
    if (!result.success) throw new Error(`${name} is not a valid scenario:\n${z.prettifyError(result.error)}`);
    return result.data;
  }
  const builtInScenario = SCENARIOS.find((scenario) => scenario.name === name);
  if (builtInScenario) return builtInScenario;
  const names = SCENARIOS.map((scenario) => scenario.name).join(', ');
  throw new Error(
    `There is no scenario "${name}". Give a YAML or JSON file, random-SEED, busy-SEED, or one of: ${names}`,
  );
}
