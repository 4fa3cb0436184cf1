/** Keyboard helpers for downshift's `useCombobox`. */
import { type UseComboboxStateChangeTypes, useCombobox } from 'downshift';
import type { KeyboardEvent } from 'react';

/** Disables downshift's handler for `event`, which would prevent the browser's default action. */
export function skipDownshiftHandler(event: KeyboardEvent): void {
  Object.assign(event.nativeEvent, { preventDownshiftDefault: true });
}

/** Returns the position after an ArrowDown or ArrowUp action, wrapping around within `positionCount`. */
export function getNextPosition(position: number, positionCount: number, action: UseComboboxStateChangeTypes): number {
  const step = action === useCombobox.stateChangeTypes.InputKeyDownArrowDown ? 1 : -1;
  return (position + step + positionCount) % positionCount;
}
