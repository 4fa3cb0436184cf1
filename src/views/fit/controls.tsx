import type { ReactNode } from 'react';
import { capitalizeText } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import type { FitResult } from '../../core/queries/fit/types.ts';
import type { Summary } from '../../core/queries/summary/types.ts';
import { useCluster } from '../../data/views.ts';
import { FilterInput } from '../../features/filter/filter-input.tsx';
import { Field, RequesterPickers, SizeFields } from '../../features/fit-form/fields.tsx';
import type { QueryForm } from '../../features/fit-form/form.ts';
import { type FieldSpec, FormToolbar } from '../../features/fit-form/form-toolbar.tsx';

const STANDARD_RESOURCES = ['cpus', 'mem', 'disk', 'gpus'];

/** Returns the fields that the cluster supports, and any other field that `values` sets. */
function listAdvancedFields({ features, resources, terminology }: Summary, values: Params): FieldSpec[] {
  const customResource = resources.find((name) => !STANDARD_RESOURCES.includes(name));
  const countFieldSpec = { placeholder: '0', inputMode: 'numeric', className: 'w-8' } as const;
  const fields: [boolean, FieldSpec][] = [
    [resources.includes('disk'), { name: 'disk', label: 'Disk', placeholder: '0' }],
    [resources.includes('gpus'), { name: 'gpus', label: 'GPUs', ...countFieldSpec }],
    [features.hasPorts, { name: 'ports', label: 'Ports', ...countFieldSpec }],
    [features.hasPorts, { name: 'port', label: 'Fixed ports', placeholder: '80, 443' }],
    [
      customResource !== undefined,
      { name: 'resource', label: 'Custom', placeholder: `${customResource ?? 'name'}=1`, className: 'w-44' },
    ],
    [
      features.hasExecutors,
      { name: 'executor-cpus', label: `Executor ${terminology.cpu[1]}`, ...countFieldSpec, inputMode: 'decimal' },
    ],
    [features.hasExecutors, { name: 'executor-mem', label: 'Executor memory', placeholder: '0' }],
    [true, { name: 'spread', label: 'Spread', placeholder: 'host, rack:2', className: 'w-24' }],
  ];
  return fields.flatMap(([isSupported, spec]) => (isSupported || values[spec.name] !== undefined ? [spec] : []));
}

export function FitControls({ form, result }: { form: QueryForm; result: FitResult | undefined }): ReactNode {
  const { summary } = useCluster();
  const tasksLabel = capitalizeText(summary.terminology.task[1]);
  return (
    <FormToolbar form={form} advancedFields={listAdvancedFields(summary, form.values)}>
      <RequesterPickers form={form} resolved={result} />
      <Field form={form} name="count" label={tasksLabel} placeholder="1" inputMode="numeric" className="w-12" />
      <SizeFields form={form} />
      <FilterInput />
    </FormToolbar>
  );
}
