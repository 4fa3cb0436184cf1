import { useEffect, useRef, useState } from 'react';
import { parseFilter } from '../../core/filter/parse.ts';
import type { Suggestion } from '../../core/queries/suggestions/filter.ts';
import { useViewParams } from '../navigation.tsx';

/** The delay before an incomplete term is written to the URL. */
const DEBOUNCE_MS = 700;

function getSyntaxError(text: string): string | null {
  try {
    parseFilter(text);
    return null;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Whether `text` is a prefix of some suggestion and equal to none. */
function isIncomplete(text: string, suggestions: readonly Suggestion[]): boolean {
  const completions = suggestions.filter((suggestion) => suggestion.text.startsWith(text));
  return (
    /\S$/.test(text) && completions.length > 0 && !completions.some((suggestion) => suggestion.text.trim() === text)
  );
}

interface FilterDraft {
  text: string;
  /** The syntax error of the last commit. Editing clears it. */
  error: string | null;
  /** Updates `text`, and commits it if it parses. */
  setText(text: string): void;
  /** Writes `text` to the URL immediately, or sets `error`. */
  commitText(): void;
  /** Commits any edit. The next edit pushes a new history entry. */
  finishEditing(): void;
}

/** The text of a filter input, synchronized with the URL parameter `name`. Only text that parses is written to it. */
export function useFilterDraft(name: string, suggestions: readonly Suggestion[]): FilterDraft {
  const { params, pushParams, replaceParams } = useViewParams();
  const urlValue = params[name] ?? '';
  // `pendingValues` have been written to the URL, but not yet read back from it.
  const editState = useRef({ pendingValues: [] as string[], hasHistoryEntry: false, timerId: 0 }).current;
  const [draft, setDraft] = useState<string | null>(null);
  const [error, setError] = useState<string | null>(null);
  const text = draft ?? urlValue;

  useEffect(() => {
    const { pendingValues } = editState;
    const pendingIndex = pendingValues.indexOf(urlValue);
    pendingValues.splice(0, pendingIndex < 0 ? pendingValues.length : pendingIndex + 1);
    if (pendingIndex >= 0) return;
    // An external change, such as history navigation, discards the draft.
    setDraft(null);
    setError(null);
  }, [urlValue, editState]);
  useEffect(() => () => clearTimeout(editState.timerId), [editState]);

  const commitValue = (value: string): void => {
    clearTimeout(editState.timerId);
    const syntaxError = getSyntaxError(value);
    setError(syntaxError);
    const filter = value.trim();
    if (syntaxError || filter === (editState.pendingValues.at(-1) ?? urlValue)) return;
    editState.pendingValues.push(filter);
    // All edits between focus and blur share one history entry.
    (editState.hasHistoryEntry ? replaceParams : pushParams)({ [name]: filter || undefined });
    editState.hasHistoryEntry = true;
  };

  return {
    text,
    error,
    setText(value) {
      setDraft(value);
      setError(null);
      clearTimeout(editState.timerId);
      if (getSyntaxError(value)) return;
      if (isIncomplete(value, suggestions))
        editState.timerId = window.setTimeout(() => commitValue(value), DEBOUNCE_MS);
      else commitValue(value);
    },
    commitText: () => commitValue(text),
    finishEditing() {
      if (draft !== null) commitValue(draft);
      editState.hasHistoryEntry = false;
    },
  };
}
