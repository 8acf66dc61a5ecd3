export interface BasePathSettings {
  /** The path under which requests are Mazemind's, such as `/games`. By default all of them are. */
  basePath?: string;
  /** Where players open the front page. If it has no path, the base path is added. */
  publicUrl?: string;
}

/** Segments that need no escaping in a URL or a page, and are not `.` or `..`. */
const BASE_PATH_PATTERN = /^(\/(?!\.\.?(\/|$))([\w.~-]|%[\dA-F]{2})+)*\/?$/i;

/** The path at which Mazemind is mounted, and the path that browsers see. A proxy can make them differ. */
export class BasePath {
  /** The path as browsers see it, with no slash at its end. */
  readonly publicPath: string;
  readonly publicUrl: string | undefined;
  /** The accepted path prefixes, longest first. */
  readonly #prefixes: string[];

  constructor({ basePath = '', publicUrl }: BasePathSettings) {
    const mountPath = normalizeBasePath(basePath);
    const url = publicUrl ? new URL(publicUrl) : undefined;
    this.publicPath = normalizeBasePath(url?.pathname ?? '') || mountPath;
    this.publicUrl = url && url.origin + this.publicPath;
    // A proxy may strip the public path or forward it, so both are accepted.
    this.#prefixes = this.publicPath.startsWith(`${mountPath}/`) ? [this.publicPath, mountPath] : [mountPath];
  }

  /** A request's URL without the base path, or undefined if the request is not Mazemind's. */
  strip(url: string): string | undefined {
    for (const prefix of this.#prefixes) {
      if (prefix === '') return url;
      if (!url.startsWith(prefix)) continue;
      const rest = url.slice(prefix.length);
      if (rest.startsWith('/')) return rest;
      if (rest === '' || rest.startsWith('?')) return `/${rest}`;
    }
    return undefined;
  }
}

export function isBasePath(path: string): boolean {
  return BASE_PATH_PATTERN.test(path);
}

function normalizeBasePath(path: string): string {
  if (isBasePath(path)) return path.replace(/\/$/, '');
  throw new RangeError(`"${path}" cannot be a base path. Give one like /games, of letters, digits and "-._~".`);
}
