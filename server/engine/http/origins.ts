import type { IncomingMessage } from 'node:http';
import { isIPv6 } from 'node:net';
import proxyAddress from 'proxy-addr';

export interface OriginSettings {
  /** The number of proxies in front of the server. With none, their headers are ignored. */
  trustProxy?: number;
  publicUrl?: string;
  /** Other sites whose pages may connect and may frame the pages, or `*`. */
  allowOrigin?: string[];
}

/** Determines a request's client address and checks its `Origin` header. */
export class Origins {
  /** The sites that may frame the pages. */
  readonly frameAncestors: string[];
  readonly #proxyCount: number;
  readonly #allowedOrigins: Set<string>;

  constructor({ trustProxy = 0, publicUrl, allowOrigin = [] }: OriginSettings) {
    this.#proxyCount = trustProxy;
    this.frameAncestors = allowOrigin.map((site) => (site === '*' ? site : new URL(site).origin));
    this.#allowedOrigins = new Set([...this.frameAncestors, ...(publicUrl ? [new URL(publicUrl).origin] : [])]);
  }

  /** The address that limits are counted against. */
  getClientAddress(request: IncomingMessage): string {
    const peer = proxyAddress(request, (_address, hop) => hop < this.#proxyCount) ?? '';
    // Some proxies add the port, which would make each connection an address of its own. So would a zone.
    const address = peer.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2').replace(/%.*/, '');
    return isIPv6(address) && !address.includes('.') ? getIpv6Prefix(address) : address.replace(/^::ffff:/, '');
  }

  /** Non-browser clients send no `Origin`. A page's origin must be this server's or an allowed one. */
  isAllowed(request: IncomingMessage): boolean {
    const { origin } = request.headers;
    if (origin === undefined || this.#allowedOrigins.has('*') || this.#allowedOrigins.has(origin)) return true;
    return URL.canParse(origin) && new URL(origin).host === this.getRequestHost(request);
  }

  /** Returns the host and port that the client requested. */
  getRequestHost({ headers }: IncomingMessage): string | undefined {
    const host = (this.#proxyCount > 0 && headers['x-forwarded-host']) || headers.host;
    return host?.toString().split(',')[0]?.toLowerCase();
  }
}

/** One IPv6 subscriber has a whole /64 to take addresses from. */
function getIpv6Prefix(address: string): string {
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return `${groups.slice(0, 4).join(':')}::/64`;
}
