import { chromium } from 'playwright-core';
import { findProgram } from '../../scripts/find-program.mjs';

/** A LAN address is an insecure origin, and localhost is not, so pages are opened under a reserved test host name. */
const HOST = 'mazemind.test';

export const SCREENS = {
  phone: { width: 360, height: 740 },
  laptop: { width: 1280, height: 800 },
  projector: { width: 1920, height: 1080 },
};

export function launchBrowser() {
  return chromium.launch({
    executablePath: findProgram('chromium'),
    args: [
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      '--no-proxy-server',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--disable-gpu',
    ],
  });
}

export function pageUrl(server, path = '/') {
  return server.url.replace('127.0.0.1', HOST) + path;
}
