import type { ReactNode } from 'react';
import { TextField } from '../../components/inputs.tsx';
import { useViewParams } from '../navigation.tsx';

/** Sets the `search` URL parameter. */
export function SearchField({ placeholder }: { placeholder: string }): ReactNode {
  const { params, replaceParams } = useViewParams();
  return (
    <TextField
      label="Find"
      className="w-36"
      placeholder={placeholder}
      value={params.search}
      onChange={(search) => replaceParams({ search })}
    />
  );
}
