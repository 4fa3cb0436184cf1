import { type ReactNode, useId } from 'react';
import { Checkbox, TextField } from '../../components/inputs.tsx';
import { capitalizeText, formatPartitionName, formatResourceName } from '../../core/messages/format.ts';
import { isSizeResource } from '../../core/model/amounts.ts';
import { useCluster } from '../../data/views.ts';
import { PartitionPicker, TenantPicker } from '../pickers.tsx';
import { type FieldName, getTenantParam, type QueryForm } from './form.ts';

export interface FieldProps {
  form: QueryForm;
  name: FieldName;
  label: string;
  placeholder?: string;
  /** Sets the width of the input element. */
  className?: string;
  inputMode?: 'numeric' | 'decimal';
}

/**
 * A text input for one parameter. Its error message is positioned absolutely, so that the layout does not shift during
 * typing; on a narrow screen it spans the toolbar.
 */
export function Field({ form, name, ...rest }: FieldProps): ReactNode {
  const errorId = useId();
  const value = form.values[name];
  const isUnitlessSize = isSizeResource(name.replace('executor-', '')) && /^[\d.,]{1,5}$/.test(value ?? '');
  const errorMessage = form.inputError?.field === name ? form.inputError.message : null;
  return (
    <div className="max-w-full sm:relative">
      <div className={`relative flex ${errorMessage ? '*:border-broken *:outline-broken' : ''}`}>
        <TextField
          {...rest}
          value={value}
          onChange={(text) => form.replaceParams({ [name]: text })}
          aria-invalid={errorMessage !== null}
          aria-describedby={errorMessage ? errorId : undefined}
        />
        {isUnitlessSize && (
          <span aria-hidden className="pointer-events-none absolute right-2.5 text-xs/9 text-faint">
            MiB
          </span>
        )}
      </div>
      {errorMessage && (
        <p
          id={errorId}
          role="alert"
          className="pointer-events-none absolute z-20 mt-1.5 rounded-lg border border-broken bg-broken-wash px-3 py-2 text-[0.8125rem]/5 wrap-anywhere text-broken-ink shadow-lg max-sm:inset-x-3 sm:w-max sm:max-w-64"
        >
          {capitalizeText(errorMessage.replace(`${name}: `, ''))}
        </p>
      )}
    </div>
  );
}

export function SizeFields({ form }: { form: QueryForm }): ReactNode {
  const { terminology } = useCluster().summary;
  const cpuLabel = formatResourceName('cpus', terminology);
  return (
    <>
      <Field form={form} name="cpus" label={cpuLabel} placeholder="0" inputMode="decimal" className="w-10" />
      <Field form={form} name="mem" label="Memory" placeholder="0" className="w-17" />
    </>
  );
}

interface RequesterPickersProps {
  form: QueryForm;
  /** The default tenant and partition that the query resolved for parameters absent from the URL. */
  resolved: { tenant: string | null; partition: string | null } | undefined;
}

export function RequesterPickers({ form: { values, pushParams }, resolved }: RequesterPickersProps): ReactNode {
  const partition = resolved?.partition ?? null;
  return (
    <>
      <TenantPicker
        value={getTenantParam(values)}
        placeholder={resolved?.tenant ?? 'any'}
        onChange={(tenant) => pushParams({ tenant, role: undefined, queue: undefined })}
      />
      <PartitionPicker
        value={values.partition}
        placeholder={partition === null ? 'all' : formatPartitionName(partition)}
        onChange={(name) => pushParams({ partition: name })}
      />
    </>
  );
}

export function CheckboxField({ form, name, label }: { form: QueryForm; name: string; label: string }): ReactNode {
  return (
    <Checkbox
      label={label}
      checked={!/^\s*(false|0|no|off)\s*$/i.test(form.values[name] ?? 'off')}
      onChange={(isChecked) => form.pushParams({ [name]: isChecked ? 'true' : undefined })}
    />
  );
}
