import { type ComponentProps, type ReactNode, useState } from 'react';

/**
 * Local input state that updates on every keystroke, while `value` follows asynchronously through the URL. An external
 * change of `value`, such as history navigation, replaces the draft.
 */
function useDraft(value: string, onChange: (text: string) => void): [string, (text: string) => void] {
  const [state, setState] = useState({ value, draft: value, pendingValues: [] as string[] });
  if (state.value !== value) {
    const pendingIndex = state.pendingValues.lastIndexOf(value);
    setState({
      value,
      draft: pendingIndex < 0 ? value : state.draft,
      pendingValues: pendingIndex < 0 ? [] : state.pendingValues.slice(pendingIndex + 1),
    });
  }
  const setDraft = (draft: string): void => {
    setState((previousState) => ({ ...previousState, draft, pendingValues: [...previousState.pendingValues, draft] }));
    onChange(draft);
  };
  return [state.draft, setDraft];
}

const FOCUS_RING_CLASS_NAME = 'outline-offset-1 outline-link has-focus-visible:outline-2';

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  label: string;
  value: string | undefined;
  /** Receives undefined for an empty field, which removes the parameter from the URL. */
  onChange(text: string | undefined): void;
}

/** `className` sets the width of the input element. */
export function TextField({ label, value = '', onChange, className = 'w-16', ...rest }: TextFieldProps): ReactNode {
  const [draft, setDraft] = useDraft(value, (text) => onChange(text || undefined));
  return (
    <label className={`control max-w-full ${FOCUS_RING_CLASS_NAME}`}>
      <span className="text-xs text-faint">{label}</span>
      <input
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        {...rest}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        className={`h-full min-w-0 grow font-medium outline-none placeholder:font-normal placeholder:text-faint ${className}`}
      />
    </label>
  );
}

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange(value: Value): void;
}

/** For up to a few dozen options. `SearchList` handles longer lists. */
export function Select<Value extends string>({ label, value, options, onChange }: SelectProps<Value>): ReactNode {
  return (
    <div className={`control max-w-full ${FOCUS_RING_CLASS_NAME}`}>
      <span aria-hidden className="text-xs text-faint">
        {label}
      </span>
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
        className="h-full max-w-48 min-w-0 truncate font-medium outline-none field-sizing-content"
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function SegmentedControl<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SelectProps<Value>): ReactNode {
  return (
    <fieldset aria-label={label} className="inline-flex min-w-0 flex-wrap rounded-lg bg-sunken p-0.5">
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className="h-7 rounded-md px-2.5 text-[0.8125rem] font-medium text-faint hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-sm"
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): ReactNode {
  const [draft, setDraft] = useDraft(String(checked), (text) => onChange(text === 'true'));
  return (
    <label className="inline-flex min-h-9 cursor-pointer items-center gap-2 px-1">
      <input
        type="checkbox"
        checked={draft === 'true'}
        onChange={(event) => setDraft(String(event.target.checked))}
        className="size-4 shrink-0 accent-link"
      />
      {label}
    </label>
  );
}
