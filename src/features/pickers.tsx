import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Popover } from '../components/popover.tsx';
import { type SearchItem, SearchList } from '../components/search-list.tsx';
import { capitalizeText, formatNumber, formatPartitionName } from '../core/messages/format.ts';
import { searchByLabel } from '../core/queries/shared/text-search.ts';
import { useCluster, useView } from '../data/views.ts';

const MAX_RENDERED_ITEMS = 50;

interface PickerProps {
  value: string | undefined;
  onChange(value: string | undefined): void;
  /** Displayed if `value` is undefined: "any", "default", or the name that the query resolved. */
  placeholder?: string;
}

interface NamePickerProps extends PickerProps {
  label: string;
  nameKind: 'tenants' | 'partitions';
}

const getNameLabel = (nameKind: NamePickerProps['nameKind'], name: string): string =>
  nameKind === 'partitions' ? formatPartitionName(name) : name;

function NameSearchList({ label, nameKind, value, onChange }: NamePickerProps): ReactNode {
  const [text, setText] = useState('');
  const { data, error, isPending } = useView('choices', {});

  const matches = searchByLabel(data?.[nameKind] ?? [], text, (name) => getNameLabel(nameKind, name));
  const createItem = (key: string, name: string | undefined, label: string, hint?: string): SearchItem => ({
    key,
    label,
    hint,
    onSelect: () => onChange(name),
  });
  const items = matches
    .slice(0, MAX_RENDERED_ITEMS)
    .map((name) =>
      createItem(`name:${name}`, name, getNameLabel(nameKind, name), name === value ? 'chosen' : undefined),
    );
  const trimmedText = text.trim();
  // A scheduler may accept a tenant that it does not list yet.
  if (trimmedText && nameKind === 'tenants' && !matches.includes(trimmedText))
    items.push(createItem('typed', trimmedText, trimmedText, 'as typed'));
  if (!trimmedText && value !== undefined) items.unshift(createItem('none', undefined, 'Clear the choice'));
  const omittedCount = matches.length - MAX_RENDERED_ITEMS;
  return (
    <SearchList
      label={`Find a ${label.toLowerCase()}`}
      text={text}
      onTextChange={setText}
      items={items}
      isPending={isPending}
      footer={error?.message ?? (omittedCount > 0 && `${formatNumber(omittedCount)} more; type to narrow them.`)}
    />
  );
}

function NamePicker(props: NamePickerProps): ReactNode {
  const { label, nameKind, value, onChange, placeholder = 'any' } = props;
  return (
    <Popover
      label={label}
      className="w-80"
      triggerClassName="control max-w-full hover:bg-sunken"
      trigger={
        <>
          <span className="text-xs text-faint">{label}</span>{' '}
          <span className={`max-w-56 truncate ${value === undefined ? 'text-faint' : 'font-medium'}`}>
            {value === undefined ? placeholder : getNameLabel(nameKind, value)}
          </span>
          <ChevronDown aria-hidden className="-mr-1 size-4 shrink-0 text-faint" />
        </>
      }
    >
      {(close) => (
        <NameSearchList
          {...props}
          onChange={(selectedName) => {
            close();
            onChange(selectedName);
          }}
        />
      )}
    </Popover>
  );
}

export function TenantPicker(props: PickerProps): ReactNode {
  return (
    <NamePicker label={capitalizeText(useCluster().summary.terminology.tenant[0])} nameKind="tenants" {...props} />
  );
}

/** Renders nothing for a scheduler without partitions. */
export function PartitionPicker(props: PickerProps): ReactNode {
  return (
    useCluster().summary.features.hasPartitions && <NamePicker label="Partition" nameKind="partitions" {...props} />
  );
}
