import { useState } from 'preact/hooks';
import { BASE_PATH, SITE_URL } from '../session/paths.ts';
import { tabStorage } from '../session/storage.ts';
import { useJson } from '../session/use-json.ts';

/** Loopback host names. */
export const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
/** The shared address range (RFC 6598) and the host names that mesh VPNs use. */
const VPN = /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.\d+\.\d+$|\.ts\.net$/;

export interface Address {
  /** The site's address for phones, with its base path, if there is one that they can reach. */
  origin?: string;
  /** Ordered by likelihood of being reachable. Undefined until the server has answered. */
  choices?: string[];
  choose(origin: string): void;
}

/** A choice lasts as long as the tab, since tomorrow the same computer may be on another network. */
export function useAddress(): Address {
  const [, setChosen] = useState<string>();
  const chosen = tabStorage.get('address');
  const addresses = useJson<{ urls: string[]; publicUrl?: string }>('api/addresses');
  const isReachable = !LOOPBACK.test(location.hostname) && !VPN.test(location.hostname);
  const candidates = addresses && [addresses.publicUrl, isReachable && location.origin, ...addresses.urls, chosen];
  const choices = candidates && [...new Set(candidates.flatMap((origin) => (origin ? getSiteUrl(origin) : [])))];
  return {
    origin: chosen ? getSiteUrl(chosen) : choices?.[0],
    choices,
    choose(origin) {
      tabStorage.set('address', origin);
      setChosen(origin);
    },
  };
}

/** Returns the absolute URL of `path` for other devices. */
export function useLink(path: string): string {
  return new URL(path, `${useAddress().origin ?? SITE_URL}/`).href;
}

function getSiteUrl(url: string): string {
  return new URL(url).origin + BASE_PATH;
}
