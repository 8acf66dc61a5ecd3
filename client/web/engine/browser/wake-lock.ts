import { useEffect } from 'preact/hooks';

/** Keeps the screen from dimming while the component is mounted. Browsers allow that only on HTTPS and localhost. */
export function useWakeLock(isEnabled = true): void {
  useEffect(() => {
    if (!isEnabled || !('wakeLock' in navigator)) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser releases the lock whenever the page is hidden.
    function requestLock(): void {
      if (!document.hidden) lock = navigator.wakeLock.request('screen').catch(() => undefined);
    }
    requestLock();
    document.addEventListener('visibilitychange', requestLock);
    return () => {
      document.removeEventListener('visibilitychange', requestLock);
      void lock?.then((sentinel) => sentinel?.release());
    };
  }, [isEnabled]);
}
