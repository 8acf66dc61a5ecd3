// Drives the system's own Firefox and WebKitGTK through W3C WebDriver. Playwright can drive only its own builds of them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { onPath } from '../../scripts/find-program.mjs';
import { findFreePort } from '../support/scratch.ts';

const WAIT_MS = 20_000;
const POLL_MS = 100;

/** How to start each browser. `command` is undefined if its driver is not on this machine. */
export const BROWSERS = {
  firefox: {
    needs: 'firefox-esr (apt) and geckodriver (conda-forge or Mozilla), on the PATH or in GECKODRIVER',
    command() {
      const driver = process.env.GECKODRIVER || onPath('geckodriver');
      return driver && [driver];
    },
    capabilities: {
      'moz:firefoxOptions': {
        binary: onPath('firefox-esr') ?? onPath('firefox'),
        args: ['-headless'],
        prefs: { 'network.dns.disabled': true, 'network.proxy.type': 0 },
      },
    },
  },
  webkit: {
    needs: 'webkit2gtk-driver and xvfb (apt)',
    command: () => onPath('WebKitWebDriver') && onPath('xvfb-run') && ['xvfb-run', '-a', 'WebKitWebDriver'],
    capabilities: {},
  },
};

/** Tries until `attempt` gives something truthy and throws nothing. */
export async function waitUntil(what, attempt) {
  let cause;
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    try {
      const result = await attempt();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}. ${cause?.message ?? ''}`);
}

/** Starts a browser with an empty profile, and gives its one tab. */
export async function openBrowser({ command, capabilities }) {
  const port = await findFreePort();
  const [program, ...args] = command();
  // A process group of its own, so that the browser and its display end with the driver.
  const driver = spawn(program, [...args, '--host=127.0.0.1', `--port=${port}`], { detached: true, stdio: 'ignore' });
  const end = () => driver.exitCode === null && process.kill(-driver.pid);
  process.once('exit', end);

  let session = '';
  async function call(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, {
      method,
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await waitUntil('the driver', () => call('GET', '/status'));
  const started = await call('POST', '/session', { capabilities: { alwaysMatch: capabilities } });
  session = `/session/${started.sessionId}`;

  return {
    ...tabOf(call),
    version: started.capabilities.browserVersion,
    async close() {
      await call('DELETE', '');
      process.off('exit', end);
      end();
      await once(driver, 'close');
    },
  };
}

function tabOf(call) {
  const run = (work, ...args) => call('POST', '/execute/sync', { script: `return (${work})(...arguments)`, args });
  const act = (name, action, body) =>
    waitUntil(`the control “${name}”`, async () => {
      const control = await run(findControl, name);
      if (control) await call('POST', `/element/${Object.values(control)[0]}/${action}`, body);
      return control;
    });
  // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts
  const text = () => run(() => document.body.innerText.replace(/\s+/g, ' '));

  return {
    run,
    text,
    async open(url) {
      await call('POST', '/url', { url });
      await run(collectErrors);
    },
    /** What the page has thrown since it was opened. */
    errors: () => run(() => window.errors ?? []),
    /** Clicks the button, link or field whose name starts with this. */
    press: (name) => act(name, 'click', {}),
    async fill(name, value) {
      await act(name, 'click', {});
      await run(() => document.activeElement.select());
      await act(name, 'value', { text: value });
    },
    keys(keys) {
      const actions = [...keys].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
      return call('POST', '/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
    },
    /** Waits until the page's text matches, and gives the match. */
    sees: (pattern) => waitUntil(pattern, async () => pattern.exec(await text())),
    screenshot: async () => Buffer.from(await call('GET', '/screenshot'), 'base64'),
  };
}

/** Runs in the page. It finds nothing while a new screen ignores taps. */
function findControl(name) {
  if (document.querySelector('.ignores-taps')) return null;
  const controls = (document.querySelector('dialog[open]') ?? document).querySelectorAll('a, button, input');
  return [...controls].find(
    (control) =>
      control.getAttribute('aria-disabled') !== 'true' &&
      (control.getAttribute('aria-label') ?? (control.closest('label') ?? control).textContent).trim().startsWith(name),
  );
}

/** Runs in the page. */
function collectErrors() {
  window.errors = [];
  addEventListener('error', ({ message }) => window.errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => window.errors.push(String(reason)));
}
