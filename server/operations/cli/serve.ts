import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import { listen } from '../../engine/http/listen.ts';
import { createJsonLogger } from '../../engine/runtime/log.ts';
import { createMazemind, type MazemindOptions } from '../../library/create-mazemind.ts';
import type { MetricsSettings } from '../metrics/metrics.ts';
import { formatBanner } from './banner.ts';

/** The process exits after this long, even if its store or its clients stall. */
const SHUTDOWN_TIMEOUT_MS = 4500;

/**
 * A full garbage collection visits every connection, which on a full core delays answers for a fifth of a second.
 * V8 would start one every few seconds. This flag makes it wait until the heap is four times its live size.
 */
const HEAP_GROWTH_FLAG = '--heap-growing-percent=300';

export type ServeOptions = Omit<MazemindOptions, 'server'> & Partial<MetricsSettings> & { port: number; host?: string };

/** `mazemind serve`. People read standard output; the log, one JSON object a line, goes to standard error. */
export async function serve(options: ServeOptions): Promise<void> {
  setFlagsFromString(HEAP_GROWTH_FLAG);
  const log = createJsonLogger();
  const { metricsPort, metricsHost } = options;
  const metrics = metricsPort === undefined ? undefined : new (await import('../metrics/metrics.ts')).Metrics();
  const server = createServer();
  const mazemind = await createMazemind({ ...options, server, log, onAnswer: metrics?.onAnswer });
  await listen(server, options.port, options.host, '--port');
  if (metricsPort !== undefined) await metrics?.serve(mazemind, { metricsPort, metricsHost });

  let isStopping = false;
  async function stop(signal: string): Promise<void> {
    // Ctrl-C under npm arrives twice: from the terminal, and passed on.
    if (isStopping) return;
    isStopping = true;
    log.info({ signal }, 'stopping');
    setTimeout(() => process.exit(), SHUTDOWN_TIMEOUT_MS);
    server.close();
    await mazemind.close();
    process.exit();
  }
  process.on('SIGTERM', stop).on('SIGINT', stop);
  process.on('uncaughtException', (err) => {
    log.fatal({ err }, 'crashed');
    process.exit(1);
  });

  const { port } = server.address() as AddressInfo;
  log.info({ port, store: mazemind.store }, 'started');
  console.log(formatBanner(options, port, mazemind.store, process.stdout.isTTY));
}
