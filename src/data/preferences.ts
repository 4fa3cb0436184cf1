import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Params } from '../core/model/link.ts';

export type Theme = 'system' | 'light' | 'dark';

interface Preferences {
  theme: Theme;
  /** The wall that "Add to wall" is building. */
  wall: Params;
}

/** Only the user's own actions change these; a link never does. */
export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: 'system', wall: {} }), { name: 'vacancy', version: 1 }),
);
