import { type LucideIcon, Monitor, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Theme, usePreferences } from '../../data/preferences.ts';

const THEME_CYCLE: Record<Theme, { icon: LucideIcon; next: Theme }> = {
  system: { icon: Monitor, next: 'dark' },
  dark: { icon: Moon, next: 'light' },
  light: { icon: Sun, next: 'system' },
};

export function ThemeButton(): ReactNode {
  const theme = usePreferences((state) => state.theme);
  const { icon: Icon, next } = THEME_CYCLE[theme] ?? THEME_CYCLE.system;
  const label = `Theme: ${theme}. Switch to ${next}`;
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className="ghost-button"
      onClick={() => usePreferences.setState({ theme: next })}
    >
      <Icon aria-hidden className="size-4" />
    </button>
  );
}
