import { useEffect, useState } from 'preact/hooks';
import { token } from './identity.ts';

const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 15_000;

/** Sends the player's token, which the routes of a group or a locked party need. */
export function fetchAsPlayer(path: string): Promise<Response> {
  return fetch(path, { headers: { Authorization: `Bearer ${token}` } });
}

/** Fetches JSON from `path`, retrying with exponential backoff until it succeeds or gets 404. Idle without `path`. */
export function useJson<Body>(path: string | undefined): Body | undefined {
  const [result, setResult] = useState<{ path: string; body: Body }>();
  useEffect(() => {
    if (!path) return;
    let isUnmounted = false;
    const fetchJson = async (retryMs: number): Promise<void> => {
      if (isUnmounted) return;
      const response = await fetchAsPlayer(path).catch(() => undefined);
      const body = response?.ok && (await response.json().catch(() => undefined));
      if (isUnmounted || response?.status === 404) return;
      if (body) return setResult({ path, body });
      const delayMs = Math.max(retryMs, Number(response?.headers.get('Retry-After')) * 1000 || 0);
      setTimeout(fetchJson, delayMs, Math.min(2 * retryMs, MAX_RETRY_MS));
    };
    void fetchJson(FIRST_RETRY_MS);
    return () => {
      isUnmounted = true;
    };
  }, [path]);
  return result?.path === path ? result?.body : undefined;
}
