import { type Command, InvalidArgumentError, Option } from 'commander';
import envPaths from 'env-paths';
import { isBasePath } from '../../engine/http/base-path.ts';
import { OperatorError } from '../../engine/runtime/operator-error.ts';

/** These keep the names that hosting platforms set. Every other option's variable is MAZEMIND_ and its own name. */
const CONVENTIONAL_VARIABLES: Record<string, string> = { port: 'PORT', host: 'HOST', redis: 'REDIS_URL' };

const YES = /^(1|true|yes|on)$/i;
const NO = /^(0|false|no|off)$/i;

export function createOption(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(
    CONVENTIONAL_VARIABLES[option.name()] ?? `MAZEMIND_${option.name().toUpperCase().replaceAll('-', '_')}`,
  );
}

/** Unsets each option's variable if it is empty, as a Compose file leaves it, or if it turns a switch off. */
export function normaliseEnvironment(options: readonly Option[]): void {
  for (const option of options) {
    const { envVar = '' } = option;
    const value = process.env[envVar]?.trim();
    const isSwitch = option.isBoolean() || option.negate;
    if (value === '' || (value && isSwitch && NO.test(value))) delete process.env[envVar];
    else if (value && isSwitch && !YES.test(value)) throw new OperatorError(`Set ${envVar} to yes or no.`);
  }
}

/** For a command that may change a store irreversibly: `--data` on the command line overrides `REDIS_URL`. */
export function preferExplicitStore(command: Command): void {
  if (command.getOptionValueSource('data') !== 'cli') return;
  if (command.getOptionValueSource('redis') === 'cli') throw new OperatorError('Give --data or --redis, not both.');
  command.setOptionValue('redis', undefined).setOptionValue('sentinels', undefined);
}

export function createStoreOptions(): Option[] {
  return [
    createOption('--data <directory>', 'where the embedded store keeps its data').default(
      envPaths('mazemind', { suffix: '' }).data,
    ),
    createOption(
      '--redis <url>',
      'keep the data in this Redis instead, as redis[s]://[USER:PASSWORD@]HOST[:PORT][/DB]',
    ),
    createOption(
      '--sentinels <addresses>',
      'Redis Sentinels, comma-separated; the host in --redis is then the primary’s name',
    ),
    createOption('--redis-ca <file>', 'certificates to trust for rediss://'),
    createOption('--skip-redis-check', 'accept a Redis that could lose games'),
  ];
}

export function createServeOptions(): Option[] {
  return [
    createOption('--port <number>', 'the port to listen on').default(3000).argParser(parsePort),
    createOption('--host <address>', 'the address to listen on (default: all interfaces)'),
    ...createStoreOptions(),
    createOption(
      '--public-url <url>',
      'the address that players are shown, such as https://example.org/games',
    ).argParser(parsePublicUrl),
    createOption('--trust-proxy [count]', 'trust the headers of this many proxies in front (one, if no count is given)')
      .preset('1')
      .argParser(parseProxies),
    createOption(
      '--allow-origin <origins>',
      'other sites whose pages may connect or frame these, comma-separated, or *',
    ).argParser(parseOrigins),
    createOption('--no-publishing', 'do not let players publish mazes of their own'),
    createOption('--groups-only', 'serve groups and parties, with no public boards, publishing or quick match'),
    createOption('--no-profanity-check', 'accept profane names and descriptions'),
    createOption('--keep-days <days>', 'delete results older than this (default: keep everything)').argParser(
      parseDays,
    ),
    createOption('--metrics-port <number>', 'serve Prometheus metrics on this port').argParser(parsePort),
    createOption('--metrics-host <address>', 'the address that metrics are served on').default('127.0.0.1'),
  ];
}

function parseProxies(input: string): number {
  const text = input.trim();
  if (/^\d+$/.test(text)) return Number(text);
  if (YES.test(text) || NO.test(text)) return Number(YES.test(text));
  throw new InvalidArgumentError('Give the number of proxies, or yes or no.');
}

function parseDays(input: string): number {
  if (!/^0*[1-9]\d{0,5}$/.test(input.trim())) throw new InvalidArgumentError('Give a whole number of days, from 1.');
  return Number(input);
}

function parsePort(input: string): number {
  if (!/^\d+$/.test(input.trim()) || Number(input) > 65_535)
    throw new InvalidArgumentError('A port is a number up to 65535.');
  return Number(input);
}

function parsePublicUrl(input: string): string {
  const url = URL.parse(input.trim());
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname && isBasePath(url.pathname)) {
    return url.href.replace(/\/+$/, '');
  }
  throw new InvalidArgumentError(
    'Give an address with http:// or https:// and at most a plain path, such as https://example.org/games.',
  );
}

function parseOrigin(input: string): string {
  const url = URL.parse(input.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    throw new InvalidArgumentError(
      'Give an address with http:// or https:// and no path, such as https://games.example.org.',
    );
  }
  return url.origin;
}

function parseOrigins(input: string, earlier: string[] = []): string[] {
  const origins = input.split(/[\s,]+/).filter(Boolean);
  return [...earlier, ...origins.map((origin) => (origin === '*' ? origin : parseOrigin(origin)))];
}
