import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useViewParams } from '../navigation.tsx';

interface FilterChipProps {
  /** The URL parameter that the chip displays and removes. */
  name: string;
  /** Other URL parameters that are removed with `name`. */
  relatedNames?: readonly string[];
  label: string;
  /** Displayed instead of the parameter's value. */
  children?: ReactNode;
}

/** Displays a URL parameter that filters the view and has no input control. */
export function FilterChip({ name, relatedNames = [], label, children }: FilterChipProps): ReactNode {
  const { params, pushParams } = useViewParams();
  const parameterNames = [name, ...relatedNames];
  if (parameterNames.every((parameterName) => params[parameterName] === undefined)) return null;
  return (
    <span className="control max-w-full border-transparent bg-link-wash pr-1">
      <span className="text-xs text-soft">{label}</span>
      <span className="truncate font-medium">{children ?? params[name]}</span>
      <button
        type="button"
        aria-label={`Remove ${label}`}
        className="ghost-button h-7 min-w-7 px-0"
        onClick={() =>
          pushParams(Object.fromEntries(parameterNames.map((parameterName) => [parameterName, undefined])))
        }
      >
        <X aria-hidden className="size-4" />
      </button>
    </span>
  );
}
