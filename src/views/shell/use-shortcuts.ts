import { useRouter } from '@tanstack/react-router';
import { useEffect, useEffectEvent, useRef } from 'react';
import { usePushHistory } from '../../components/anchor.tsx';
import { buildViewHref } from '../../features/navigation.tsx';
import type { CurrentRoute } from './use-current-route.ts';
import { getPreservedFilter, listViews } from './view-list.ts';

const KEY_SEQUENCE_TIMEOUT_MS = 1500;

/** Ctrl+K or Cmd+K toggles the command palette, / focuses the filter, and G then a letter opens a view. */
export function useShortcuts({ cluster, view }: CurrentRoute, togglePalette: () => void): void {
  const router = useRouter();
  const navigate = usePushHistory();
  const prefixKeyTimeRef = useRef(Number.NEGATIVE_INFINITY);

  const handleKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    // Browser autofill dispatches key events without `key`.
    const key = event.key?.toLowerCase();
    const hasModifier = event.ctrlKey || event.metaKey;
    if (hasModifier && key === 'k') {
      event.preventDefault();
      togglePalette();
    }
    if (hasModifier || event.altKey || (event.target as Element).closest('input, select, textarea, dialog')) return;
    if (key === '/') {
      event.preventDefault();
      document.querySelector<HTMLElement>('main input[role=combobox]')?.focus();
    }
    const entry = listViews(cluster?.summary ?? null).find(({ shortcutKey }) => shortcutKey === key);
    if (cluster && entry && event.timeStamp - prefixKeyTimeRef.current < KEY_SEQUENCE_TIMEOUT_MS) {
      const params = getPreservedFilter(view, router.latestLocation.search.where);
      navigate(buildViewHref(cluster.name, { view: entry.view, params }));
    }
    prefixKeyTimeRef.current = key === 'g' ? event.timeStamp : Number.NEGATIVE_INFINITY;
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => handleKeyDown(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
