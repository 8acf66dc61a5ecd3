import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The outside programs that tests use: where to look for each, and which package brings it. */
export const PROGRAMS = {
  'redis-server': { setting: 'REDIS_SERVER', names: ['redis-server'], apt: 'redis-server', brew: 'redis' },
  // Redis 7.2 or newer, for the tests of WAITAOF. Debian 12 has 7.0, so .ci/run installs one from conda-forge.
  'recent-redis-server': {
    setting: 'RECENT_REDIS_SERVER',
    names: ['valkey-server'],
    apt: 'valkey-server',
    brew: 'valkey',
  },
  chromium: {
    setting: 'CHROMIUM',
    names: [
      // The same engine without the browser's own windows, which opens a page in half the time.
      'chromium-headless-shell',
      'chromium',
      'chromium-browser',
      'google-chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    ],
    apt: 'chromium-headless-shell',
    brew: '--cask google-chrome',
  },
  openssl: { setting: 'OPENSSL', names: ['openssl'], apt: 'openssl', brew: 'openssl' },
  caddy: { setting: 'CADDY', names: ['caddy'], apt: 'caddy', brew: 'caddy' },
  nginx: { setting: 'NGINX', names: ['nginx', '/usr/sbin/nginx'], apt: 'nginx-light', brew: 'nginx' },
};

export function onPath(name) {
  const places = name.startsWith('/') ? [''] : (process.env.PATH ?? '').split(delimiter);
  return places.map((place) => join(place, name)).find(existsSync);
}

export function findProgram(program) {
  const { setting, names } = PROGRAMS[program];
  return process.env[setting] || names.map(onPath).find(Boolean);
}
