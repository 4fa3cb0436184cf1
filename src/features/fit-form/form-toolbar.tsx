import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Toolbar } from '../../components/layout.tsx';
import { useCluster } from '../../data/views.ts';
import { CheckboxField, Field, type FieldProps } from './fields.tsx';
import type { QueryForm } from './form.ts';

export type FieldSpec = Omit<FieldProps, 'form'>;

interface FormToolbarProps {
  form: QueryForm;
  /** Collapsible fields, displayed with the user field and the scheduler's options. */
  advancedFields?: readonly FieldSpec[];
  /** The controls that are always visible. */
  children: ReactNode;
}

/** Advanced controls are collapsed unless the URL sets them, so that no hidden parameter affects the result. */
export function FormToolbar({ form, advancedFields = [], children }: FormToolbarProps): ReactNode {
  const { features } = useCluster().summary;
  const [isExpanded, setIsExpanded] = useState(false);
  // A control stays visible after the user clears its value.
  const [pinnedNames, setPinnedNames] = useState<readonly string[]>([]);
  const userField: FieldSpec = { name: 'user', label: 'User', placeholder: 'a new one', className: 'w-24' };
  const controls: [name: string, control: ReactNode][] = [
    ...[...advancedFields, ...(features.hasUsers ? [userField] : [])].map((spec): [string, ReactNode] => [
      spec.name,
      <Field key={spec.name} form={form} {...spec} />,
    ]),
    ...features.options.map(({ key, label }): [string, ReactNode] => [
      key,
      <CheckboxField key={key} form={form} name={key} label={label} />,
    ]),
  ];
  const newlySetNames = controls.flatMap(([name]) =>
    form.values[name] !== undefined && !pinnedNames.includes(name) ? name : [],
  );
  if (newlySetNames.length > 0) setPinnedNames([...pinnedNames, ...newlySetNames]);
  const visibleControls = controls.filter(([name]) => isExpanded || pinnedNames.includes(name));
  const toggleExpanded = (): void => {
    setIsExpanded(!isExpanded);
    setPinnedNames([]);
  };
  return (
    <div className="flex flex-col gap-2">
      <Toolbar>
        {children}
        {controls.length > 0 && (
          <button type="button" aria-expanded={isExpanded} className="ghost-button h-9" onClick={toggleExpanded}>
            More
            <ChevronDown aria-hidden className={`size-4 ${isExpanded ? 'rotate-180' : ''}`} />
          </button>
        )}
      </Toolbar>
      {visibleControls.length > 0 && <Toolbar>{visibleControls.map(([, control]) => control)}</Toolbar>}
    </div>
  );
}
