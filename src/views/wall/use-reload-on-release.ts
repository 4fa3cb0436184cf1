import { useEffect } from 'react';
import { useStore } from '../../data/store.ts';

/** Prevents a tight reload loop when a load balancer alternates between two releases. */
const MIN_REFRESHES_BEFORE_RELOAD = 3;

/** Reloads only right after a successful poll: with the server down, the browser's error page would stay forever. */
export function useReloadOnRelease(): void {
  useEffect(
    () =>
      useStore.subscribe(({ isOutdated, lastResponseAt, refreshMs }, previousState) => {
        if (
          isOutdated &&
          lastResponseAt !== previousState.lastResponseAt &&
          performance.now() > refreshMs * MIN_REFRESHES_BEFORE_RELOAD
        )
          location.reload();
      }),
    [],
  );
}
