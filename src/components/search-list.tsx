import { type UseComboboxProps, useCombobox } from 'downshift';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import { getNextPosition, skipDownshiftHandler } from './combobox.ts';

const ACTIONS = useCombobox.stateChangeTypes;

export interface SearchItem {
  /** Unique in the list. */
  key: string;
  label: string;
  /** Secondary text at the right, such as the item's type. */
  hint?: string;
  onSelect(): void;
}

interface SearchListProps {
  label: string;
  text: string;
  onTextChange(text: string): void;
  /** Already filtered by `text` and truncated: all of them are rendered. */
  items: SearchItem[];
  /** Whether more items are loading. */
  isPending?: boolean;
  footer?: ReactNode;
}

/** Stores the highlighted item in `selectedItem`, so that the highlight can follow it when `items` changes. */
function createStateReducer(items: SearchItem[]): UseComboboxProps<SearchItem>['stateReducer'] {
  return (state, { type, changes }) => {
    switch (type) {
      case ACTIONS.InputKeyDownArrowDown:
      case ACTIONS.InputKeyDownArrowUp: {
        const highlightedIndex = getNextPosition(state.highlightedIndex, items.length || 1, type);
        return { highlightedIndex, selectedItem: items[highlightedIndex] ?? null };
      }
      case ACTIONS.ItemMouseMove:
        return { ...changes, selectedItem: items[changes.highlightedIndex ?? 0] };
      case ACTIONS.InputChange:
        return { highlightedIndex: 0, selectedItem: null };
      case ACTIONS.FunctionSetHighlightedIndex:
        return changes;
      default:
        return state;
    }
  };
}

/** A combobox whose list is always open. It takes the focus on mount. */
export function SearchList({ label, text, onTextChange, items, isPending, footer }: SearchListProps): ReactNode {
  const [isEnterQueued, setIsEnterQueued] = useState(false);
  const { highlightedIndex, selectedItem, setHighlightedIndex, getInputProps, getMenuProps, getItemProps } =
    useCombobox({
      items,
      isOpen: true,
      inputValue: text,
      initialHighlightedIndex: 0,
      stateReducer: createStateReducer(items),
    });
  const activeIndex = Math.max(
    0,
    items.findIndex(({ key }) => key === selectedItem?.key),
  );
  useLayoutEffect(() => {
    if (highlightedIndex !== activeIndex) setHighlightedIndex(activeIndex);
  });

  // Enter is deferred while `isPending`, so that it selects a match for the complete text.
  useEffect(() => {
    if (!isEnterQueued || isPending) return;
    setIsEnterQueued(false);
    items[activeIndex]?.onSelect();
  });

  const handleKeyDown = (event: KeyboardEvent): void => {
    const { isComposing } = event.nativeEvent;
    // Escape must reach the enclosing dialog, and Home and End must move the caret.
    if (isComposing || !['ArrowDown', 'ArrowUp'].includes(event.key)) skipDownshiftHandler(event);
    if (isComposing || event.key !== 'Enter') return;
    event.preventDefault();
    setIsEnterQueued(true);
  };

  return (
    <>
      <div className="flex items-center gap-2 border-b px-3">
        <Search aria-hidden className="size-4 shrink-0 text-faint" />
        <input
          {...getInputProps({
            'aria-label': label,
            'aria-expanded': items.length > 0,
            ...(items.length === 0 && { 'aria-activedescendant': undefined }),
            onChange: (event) => onTextChange(event.currentTarget.value),
            onKeyDown: handleKeyDown,
          })}
          autoCapitalize="off"
          spellCheck={false}
          placeholder={label}
          className="h-11 w-full outline-none placeholder:text-faint"
        />
      </div>
      <div
        {...getMenuProps({ 'aria-label': 'Matches', 'aria-busy': isPending })}
        hidden={items.length === 0}
        className="max-h-80 scroll-py-1.5 overflow-y-auto p-1.5"
      >
        {items.map((item, index) => (
          <button
            key={item.key}
            {...getItemProps({ item, index, onClick: item.onSelect })}
            type="button"
            tabIndex={-1}
            className="flex h-8 w-full items-center justify-between gap-4 rounded-md px-2 aria-selected:bg-sunken"
          >
            <span className="truncate">{item.label}</span>
            {item.hint && <span className="shrink-0 text-xs text-faint">{item.hint}</span>}
          </button>
        ))}
      </div>
      {items.length === 0 && <p className="px-3.5 py-3 text-faint">{isPending ? 'Searching…' : 'Nothing matches.'}</p>}
      {footer && <p className="border-t px-3.5 py-2 text-xs text-faint">{footer}</p>}
    </>
  );
}
