import { expect, test } from 'vitest';
import { createAddressRoute, listJoinUrls } from '../../../../server/engine/http/addresses.ts';
import { Origins } from '../../../../server/engine/http/origins.ts';

const buildInterface = (address, more) => [
  { address, family: 'IPv4', internal: false, mac: '3c:22:fb:00:00:01', ...more },
];
const requestFrom = (remoteAddress, headers = {}) => ({ headers, socket: { remoteAddress, localPort: 3000 } });

test('phones are offered the Wi-Fi first, and never localhost, a VPN or a container’s network', () => {
  const interfaces = {
    lo: buildInterface('127.0.0.1', { internal: true }),
    utun3: buildInterface('10.8.0.2'),
    tailscale0: buildInterface('100.101.1.1'),
    office: buildInterface('10.9.0.2', { mac: '00:00:00:00:00:00' }),
    'ProtonVPN TUN': buildInterface('10.2.0.2'),
    'vEthernet (WSL)': buildInterface('172.20.0.1'),
    docker0: buildInterface('172.17.0.1'),
    eth1: buildInterface('169.254.3.4'),
    eth0: buildInterface('10.0.0.5'),
    'Wi-Fi': [...buildInterface('fe80::1', { family: 'IPv6' }), ...buildInterface('192.168.1.20')],
  };
  for (const host of [undefined, '0.0.0.0', '::']) {
    expect(listJoinUrls({ host }, 3000, interfaces)).toEqual(['http://192.168.1.20:3000', 'http://10.0.0.5:3000']);
  }
});

test.each([
  [{ host: '127.0.0.1' }, []],
  [{ host: 'LocalHost' }, []],
  [{ host: '::1' }, []],
  [{ host: 'fd00::5' }, ['http://[fd00::5]:3000']],
  [{ host: '127.0.0.1', publicUrl: 'https://games.example.org' }, ['https://games.example.org']],
])('with %o phones are offered %o', (settings, urls) => {
  expect(listJoinUrls(settings, 3000, {})).toEqual(urls);
});

test.each([
  ['192.168.1.7', { host: '192.168.1.20:3000' }, true],
  ['::ffff:127.0.0.1', { host: 'localhost:3000' }, true],
  ['203.0.113.9', { host: '192.168.1.20:3000' }, false],
  ['127.0.0.1', { host: 'games.example.org' }, false],
  ['127.0.0.1', { host: 'localhost:3000', 'x-forwarded-for': '203.0.113.9' }, false],
])('%s asking with %o is told the machine’s addresses: %s', async (address, headers, isTold) => {
  const route = createAddressRoute({}, () => ({ address: '192.168.1.20', port: 3000 }));
  const { json } = await route.answer({ request: requestFrom(address, headers) });
  expect(json.urls).toEqual(isTold ? ['http://192.168.1.20:3000'] : []);
});

test.each([
  [0, '::ffff:10.0.0.1', '1.1.1.1', '10.0.0.1'],
  [1, '10.0.0.1', '1.1.1.1, 2.2.2.2', '2.2.2.2'],
  [2, '10.0.0.1', '1.1.1.1, 2.2.2.2, 10.0.0.2', '2.2.2.2'],
  [1, '10.0.0.1', '2.2.2.2:51234', '2.2.2.2'],
  [1, '10.0.0.1', '[2001:db8::7]:51234', '2001:db8:0:0::/64'],
  [1, '10.0.0.1', '::1%a:a:a:a:a:a:a:a:a', '0:0:0:0::/64'],
  [0, '2001:db8:1:2:3:4:5:6', undefined, '2001:db8:1:2::/64'],
])('with %i proxies, %s forwarding for %s is counted as %s', (trustProxy, peer, forwarded, address) => {
  expect(new Origins({ trustProxy }).getClientAddress(requestFrom(peer, { 'x-forwarded-for': forwarded }))).toBe(
    address,
  );
});
