import { Columns3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Checkbox } from '../inputs.tsx';
import { Popover } from '../popover.tsx';

interface ColumnChooserProps {
  /** Every column that can be displayed. The first cannot be hidden. */
  choices: readonly { key: string; label: string; group?: string }[];
  selectedKeys: readonly string[];
  /** Receives the keys of the selected columns, or undefined for the default columns. */
  onChange(columnKeys: string[] | undefined): void;
}

export function ColumnChooser({ choices, selectedKeys, onChange }: ColumnChooserProps): ReactNode {
  const setColumnSelected = (changedKey: string, isSelected: boolean): void =>
    onChange(
      choices.map(({ key }) => key).filter((key) => (key === changedKey ? isSelected : selectedKeys.includes(key))),
    );
  return (
    <Popover
      label="Columns"
      triggerClassName="ghost-button"
      className="w-[30rem] p-3"
      trigger={
        <>
          <Columns3 aria-hidden className="size-4" />
          <span className="max-sm:sr-only">Columns</span>
        </>
      }
    >
      {() => (
        <>
          <div className="max-h-96 divide-y overflow-y-auto">
            {[...Map.groupBy(choices.slice(1), ({ group }) => group ?? 'General')].map(([group, groupChoices]) => (
              <fieldset key={group} aria-label={group} className="grid grid-cols-[7rem_1fr] gap-2">
                <span aria-hidden className="py-2.5 text-xs wrap-anywhere text-faint">
                  {group}
                </span>
                <div className="flex flex-wrap gap-x-2 wrap-anywhere">
                  {groupChoices.map(({ key, label }) => (
                    <Checkbox
                      key={key}
                      label={label}
                      checked={selectedKeys.includes(key)}
                      onChange={(isChecked) => setColumnSelected(key, isChecked)}
                    />
                  ))}
                </div>
              </fieldset>
            ))}
          </div>
          <button type="button" className="button mt-2 w-full" onClick={() => onChange(undefined)}>
            Show the usual columns
          </button>
        </>
      )}
    </Popover>
  );
}
