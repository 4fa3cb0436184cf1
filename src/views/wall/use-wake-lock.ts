import { useEffect } from 'react';

/** The lock requires a secure context and is released when the page is hidden. Failure to acquire it is ignored. */
export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | null> | undefined;
    const requestLock = (): void => {
      if (!document.hidden) lock = navigator.wakeLock?.request('screen').catch(() => null);
    };
    requestLock();
    document.addEventListener('visibilitychange', requestLock);
    return () => {
      document.removeEventListener('visibilitychange', requestLock);
      void lock?.then((sentinel) => sentinel?.release());
    };
  }, []);
}
