import { useLayoutEffect } from 'react';

/** Sets the `data-theme` attribute, from which theme.css selects the colour scheme. */
export function useTheme(theme: string): void {
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
}
