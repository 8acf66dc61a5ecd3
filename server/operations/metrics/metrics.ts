import { createServer } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { listen } from '../../engine/http/listen.ts';
import type { Mazemind } from '../../library/create-mazemind.ts';

export interface MetricsSettings {
  metricsPort: number;
  metricsHost?: string;
}

const GAUGES = {
  connections: 'Open connections.',
  channels: 'Games that someone on this server is subscribed to.',
  serving: '1 while the store answers, otherwise 0.',
} as const;

/** Prometheus metrics. They have a port of their own, so that the public one never shows them. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #commands = new Counter({
    name: 'mazemind_commands_total',
    help: 'Commands answered, by name and by "ok" or the error code.',
    labelNames: ['command', 'outcome'],
    registers: [this.#registry],
  });
  readonly #seconds = new Histogram({
    name: 'mazemind_command_seconds',
    help: 'The time from receiving a command to answering it.',
    buckets: [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2],
    registers: [this.#registry],
  });

  readonly onAnswer = (command: string, outcome: string, ms: number): void => {
    this.#commands.inc({ command, outcome });
    this.#seconds.observe(ms / 1000);
  };

  async serve(server: Mazemind, { metricsPort, metricsHost }: MetricsSettings): Promise<void> {
    const registry = this.#registry;
    collectDefaultMetrics({ register: registry });
    for (const name of Object.keys(GAUGES) as (keyof typeof GAUGES)[]) {
      const gauge: Gauge = new Gauge({
        name: `mazemind_${name}`,
        help: GAUGES[name],
        registers: [registry],
        collect: () => gauge.set(Number(server.gauges()[name])),
      });
    }
    const http = createServer(async (request, response) => {
      if (request.url?.split('?')[0] !== '/metrics') response.writeHead(404).end();
      else response.setHeader('Content-Type', registry.contentType).end(await registry.metrics());
    });
    await listen(http, metricsPort, metricsHost, '--metrics-port');
  }
}
