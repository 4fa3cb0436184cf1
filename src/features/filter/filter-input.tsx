import { type UseComboboxProps, useCombobox } from 'downshift';
import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, use, useEffect, useId, useState } from 'react';
import { getNextPosition, skipDownshiftHandler } from '../../components/combobox.ts';
import type { Suggestion } from '../../core/queries/suggestions/filter.ts';
import { LoadedClusterContext, useView } from '../../data/views.ts';
import { useFilterDraft } from './use-filter-draft.ts';

const ACTIONS = useCombobox.stateChangeTypes;

/** A separate component, because `useView` requires a `LoadedClusterContext` and `FilterInput` does not. */
function SuggestionLoader({ text, onLoad }: { text: string; onLoad(suggestions: Suggestion[]): void }): null {
  const { data, isPending } = useView('filterSuggestions', { text });
  useEffect(() => {
    if (!isPending) onLoad(data ?? []);
  }, [data, isPending, onLoad]);
  return null;
}

/** Adapts downshift to the completion of free text, in which a suggestion is optional and may be followed by another. */
function createStateReducer(itemCount: number): UseComboboxProps<Suggestion>['stateReducer'] {
  return (state, { type, changes }) => {
    switch (type) {
      case ACTIONS.InputKeyDownArrowDown:
      case ACTIONS.InputKeyDownArrowUp: {
        // The cycle includes index -1, at which no suggestion is highlighted.
        const positionCount = (state.isOpen ? itemCount : 0) + 1;
        return { isOpen: true, highlightedIndex: getNextPosition(state.highlightedIndex + 1, positionCount, type) - 1 };
      }
      case ACTIONS.InputKeyDownEnter:
      case ACTIONS.ItemClick:
      case ACTIONS.FunctionSelectItem:
        return { ...changes, isOpen: Boolean(changes.selectedItem), highlightedIndex: -1 };
      case ACTIONS.InputClick:
        return { isOpen: true };
      case ACTIONS.InputBlur:
        return { isOpen: false };
      // Hovering must not change what Enter and Tab do.
      case ACTIONS.ItemMouseMove:
      case ACTIONS.MenuMouseLeave:
        return state;
      default:
        return changes;
    }
  };
}

interface FilterInputProps {
  /** The URL parameter that the input reads and sets. */
  name?: string;
  label?: string;
  placeholder?: string;
}

/** A node filter with completion. Only text that parses is written to the URL, so the view never flickers to an error. */
export function FilterInput({ name = 'where', label = 'Where', placeholder }: FilterInputProps): ReactNode {
  const cluster = use(LoadedClusterContext);
  const errorId = useId();
  const [suggestions, setSuggestions] = useState<Suggestion[]>([]);
  const { text, error, setText, commitText, finishEditing } = useFilterDraft(name, suggestions);
  const items = suggestions.filter((suggestion) => suggestion.text.trim() !== text.trim() || !text.endsWith(' '));
  const combobox = useCombobox({
    items,
    inputValue: text,
    selectedItem: null,
    stateReducer: createStateReducer(items.length),
    onSelectedItemChange: ({ selectedItem }) => selectedItem && setText(selectedItem.text),
  });
  const visibleItems = combobox.isOpen ? items : [];
  const highlightedItem = visibleItems[combobox.highlightedIndex];

  const handleKeyDown = (event: KeyboardEvent): void => {
    // Home and End must move the caret, and Escape must not clear the text.
    const isListKey = ['ArrowDown', 'ArrowUp', 'Enter'].includes(event.key);
    if (!isListKey && !(event.key === 'Escape' && combobox.isOpen)) skipDownshiftHandler(event);
    if (event.key === 'Tab' && highlightedItem) combobox.selectItem(highlightedItem);
    else if (event.key === 'Enter' && !highlightedItem) commitText();
    else return;
    event.preventDefault();
  };

  return (
    <div className="relative max-w-xl min-w-0 grow basis-72">
      <div
        className={`control w-full pr-1 outline-offset-1 outline-link has-[input:focus-visible]:outline-2 ${error ? 'border-broken' : ''}`}
      >
        {/* biome-ignore lint/a11y/noLabelWithoutControl: getLabelProps sets htmlFor. */}
        <label {...combobox.getLabelProps()} className="text-xs text-faint">
          {label}
        </label>
        <input
          {...combobox.getInputProps({
            'aria-expanded': visibleItems.length > 0,
            ...(!highlightedItem && { 'aria-activedescendant': undefined }),
            onChange: (event) => setText(event.currentTarget.value),
            onKeyDown: handleKeyDown,
            onFocus: combobox.openMenu,
            onBlur: () => {
              combobox.closeMenu();
              finishEditing();
            },
          })}
          aria-invalid={error !== null}
          aria-describedby={error ? errorId : undefined}
          autoCapitalize="off"
          spellCheck={false}
          placeholder={
            placeholder ?? `any ${cluster?.summary.terminology.node[0] ?? 'node'}; try rack=r1 idle.mem>=8GiB`
          }
          className="h-full min-w-0 grow font-medium text-ellipsis outline-none [font-variant-ligatures:none] placeholder:font-normal placeholder:text-faint"
        />
        {text && (
          <button
            type="button"
            aria-label="Clear the filter"
            className="ghost-button h-7 min-w-7 px-0"
            onClick={() => {
              setText('');
              combobox.closeMenu();
            }}
          >
            <X aria-hidden className="size-4" />
          </button>
        )}
      </div>
      {error && (
        <p id={errorId} role="alert" className="mt-1 px-1 text-xs text-broken-ink">
          {error}
        </p>
      )}
      {cluster && combobox.isOpen && <SuggestionLoader text={text} onLoad={setSuggestions} />}
      <div
        {...combobox.getMenuProps({ 'aria-label': 'Suggestions' })}
        hidden={visibleItems.length === 0}
        className="floating absolute top-10 z-40 w-80 max-w-full p-1.5"
      >
        {visibleItems.map((item, index) => (
          <div
            key={item.text}
            {...combobox.getItemProps({ item, index })}
            className="flex h-8 cursor-pointer items-center justify-between gap-4 rounded-md px-2 hover:bg-sunken aria-selected:bg-sunken"
          >
            <span className="truncate font-medium">{item.label}</span>
            <span className="shrink-0 text-xs text-faint [font-variant-ligatures:none]">{item.detail}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
