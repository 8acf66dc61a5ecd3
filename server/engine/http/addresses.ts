import type { IncomingMessage } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { type NetworkInterfaceInfo, networkInterfaces } from 'node:os';
import type { Route } from '../registry/route.ts';
import { BasePath, type BasePathSettings } from './base-path.ts';

/** Interfaces of VPNs, containers and virtual machines. A phone on the same Wi-Fi cannot reach those. */
const VIRTUAL_INTERFACE =
  /^(u?tun|tap|wg|ppp|ipsec|zt|ham|gpd|cscotun|docker|br-|veth|virbr|lx[cd]|cni|podman|vmnet|vboxnet|awdl|llw)|vpn|tailscale|wireguard|zerotier|nordlynx|mullvad|warp|virtual|vmware|hamachi|anyconnect/i;

/** Self-assigned addresses, and the shared range that mesh VPNs use. */
const UNROUTABLE = /^(169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\./;
const ADDRESS_PRIORITY = [/^192\.168\./, /^10\./, /^172\./, /./];
const LOOPBACK = /^(localhost|127\.[\d.]+|::1)$/i;
const PRIVATE = /^(::ffff:)?(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))\.|^::1$/;

export interface AddressSettings extends BasePathSettings {
  host?: string;
}

/** Returns the URLs by which a device on the same network can reach this server, the most likely first. */
export function listJoinUrls(
  settings: AddressSettings,
  port: number,
  interfaces: NodeJS.Dict<NetworkInterfaceInfo[]> = networkInterfaces(),
): string[] {
  const { host } = settings;
  const { publicUrl, publicPath } = new BasePath(settings);
  if (publicUrl) return [publicUrl];
  if (!isWildcardHost(host)) return LOOPBACK.test(host ?? '') ? [] : [formatUrl(host, port) + publicPath];
  const getPriority = (address: string): number => ADDRESS_PRIORITY.findIndex((pattern) => pattern.test(address));
  return Object.entries(interfaces)
    .flatMap(([name, addresses = []]) => (VIRTUAL_INTERFACE.test(name) ? [] : addresses))
    .filter(
      ({ family, internal, address, mac }) =>
        family === 'IPv4' && !internal && !UNROUTABLE.test(address) && /[1-9a-f]/.test(mac),
    )
    .map(({ address }) => address)
    .sort((a, b) => getPriority(a) - getPriority(b))
    .map((address) => formatUrl(address, port) + publicPath);
}

/** Returns the URL by which the server's own machine can reach it. */
export function getLocalUrl(settings: AddressSettings, port: number): string {
  return (
    formatUrl(isWildcardHost(settings.host) ? 'localhost' : settings.host, port) + new BasePath(settings).publicPath
  );
}

/** `getBoundAddress` returns the server's address, which the host application may have chosen. */
export function createAddressRoute(
  settings: AddressSettings,
  getBoundAddress: () => AddressInfo | string | null,
): Route {
  const { publicUrl } = new BasePath(settings);
  return {
    path: /^\/api\/addresses$/,
    async answer({ request }) {
      if (publicUrl) return { json: { urls: [publicUrl], publicUrl } };
      const bound = getBoundAddress();
      // A certificate is seldom valid for a bare address.
      const isOffered =
        bound && typeof bound === 'object' && isLocalRequest(request) && !('encrypted' in request.socket);
      return {
        json: {
          urls: isOffered ? listJoinUrls({ ...settings, host: settings.host ?? bound.address }, bound.port) : [],
        },
      };
    },
  };
}

/** Internal addresses must not be disclosed to a client on the internet, directly or through a proxy. */
function isLocalRequest({ socket, headers }: IncomingMessage): boolean {
  const host = (headers.host ?? '').replace(/:\d+$/, '').replace(/^\[|\]$/g, '');
  const proxied = 'x-forwarded-for' in headers || 'forwarded' in headers;
  const localName = !host.includes('.') || host.endsWith('.local') || /^[\d.]+$/.test(host);
  const { remoteAddress = '', localAddress } = socket;
  return !proxied && localName && (PRIVATE.test(remoteAddress) || remoteAddress === localAddress);
}

function isWildcardHost(host: string | undefined): boolean {
  return !host || host === '0.0.0.0' || host === '::';
}

function formatUrl(host: string | undefined, port: number): string {
  return `http://${host && isIPv6(host) ? `[${host}]` : host}:${port}`;
}
