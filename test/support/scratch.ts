import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PORTS_PER_WORKER = 2000;
const FIRST_PORT = 11_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % 10) * PORTS_PER_WORKER;
let portOffset = randomInt(PORTS_PER_WORKER);

/**
 * A port for a program that is about to start, and may be killed and started again. So that nothing takes it
 * meanwhile, it is below the ephemeral range, in a range that no other worker uses.
 */
export async function findFreePort() {
  const port = FIRST_PORT + (portOffset++ % PORTS_PER_WORKER);
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch (error) {
    if (error.code === 'EADDRINUSE') return findFreePort();
    throw error;
  }
  await once(server.close(), 'close');
  return port;
}

export function createTempDirectory() {
  const path = mkdtempSync(join(tmpdir(), 'mazemind-'));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}
