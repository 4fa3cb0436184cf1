import { create } from 'zustand';
import type { ClusterStatus } from '../core/api/status.ts';

export interface DisplayedCluster extends Omit<ClusterStatus, 'origin'> {
  /** file: dropped on this page, and unknown to the server. */
  origin: ClusterStatus['origin'] | 'file';
  file?: { name: string; isDemo: boolean };
  /** When `ageMs` was received, by this machine's clock. */
  receivedAt: number;
}

interface StoreState {
  /** Null until the server has responded once. */
  clusters: DisplayedCluster[] | null;
  refreshMs: number;
  /** When the server last responded, by this machine's clock. */
  lastResponseAt: number;
  statusPollError: string | null;
  /** The server now serves another release than this page's. */
  isOutdated: boolean;
}

/** The status of each cluster at its displayed capture. */
export const useStore = create<StoreState>(() => ({
  clusters: null,
  refreshMs: 10_000,
  lastResponseAt: 0,
  statusPollError: null,
  isOutdated: false,
}));

export const findDisplayedCluster = (name: string): DisplayedCluster | undefined =>
  useStore.getState().clusters?.find((cluster) => cluster.name === name);
