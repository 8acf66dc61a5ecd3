// Prints valibot schemas in a compact notation like TypeScript's, for the reference. Whatever is repeated is defined once.

/** The properties of valibot's schemas and actions that are printed. */
export interface SchemaNode {
  type: string;
  pipe?: SchemaNode[];
  entries?: Entries;
  options?: unknown[];
  items?: SchemaNode[];
  item?: SchemaNode;
  wrapped?: SchemaNode;
  literal?: unknown;
  default?: unknown;
  description?: string;
  requirement?: unknown;
}

type Entries = Record<string, SchemaNode>;
type Field = [name: string, schema: SchemaNode];

/** `createTimestampSchema` ends each description with this. It is printed as the type `Time`. */
const TIMESTAMP_SUFFIX = ', in milliseconds since 1970 by the server’s clock.';
/** The description of the `code` schema. The page explains such fields in one sentence. */
const CODE_DESCRIPTION = 'A code, in any case.';
const MAX_LINE_LENGTH = 110;

export class SchemaPrinter {
  /** By field name, the commented definition that the most objects share. */
  readonly #commonFields = new Map<string, string>();
  readonly #typeNames = new Map<Entries | undefined, string>();
  readonly #printedFields = new Set<string>();
  readonly #mixins: Field[];

  /** An object that includes every field of one of `mixins` is printed as an intersection with it. */
  constructor(schemas: SchemaNode[], namedSchemas: Field[] = [], mixins: Entries = {}) {
    this.#mixins = Object.entries(mixins);
    for (const [name, { entries }] of namedSchemas) if (entries) this.#typeNames.set(entries, name);
    const fields = [...new Set(schemas.flatMap(listObjects))]
      .flatMap((entries) => this.#splitMixins(entries).fields)
      .filter(([, schema]) => listObjects(schema).length === 0 && formatComment(schema) && !isCode(schema));
    const definitions = fields.map(([, schema]) => this.#formatDefinition(schema, ''));
    const countUses = (definition = ''): number => definitions.filter((other) => other === definition).length;
    for (const [index, [name]] of fields.entries()) {
      const definition = definitions[index] ?? '';
      if (countUses(definition) > Math.max(1, countUses(this.#commonFields.get(name))))
        this.#commonFields.set(name, definition);
    }
  }

  formatCommonFields(): string {
    return [...this.#commonFields].map(([name, definition]) => name + definition).join('\n');
  }

  /** Formats a command's or an event's payload, under its description. */
  formatPayload(name: string, schema: SchemaNode): string {
    const type = this.#typeNames.get(schema.entries) ?? this.#formatObject(schema.entries ?? {}, name);
    return prependDescription(schema, `${name} ${type}`);
  }

  formatNamedType(name: string, schema: SchemaNode): string {
    const variants = schema.type === 'variant' ? (schema.options as SchemaNode[]) : [schema];
    return variants
      .map((variant) => prependDescription(variant, this.#formatObject(variant.entries ?? {}, name)))
      .join('\n');
  }

  #splitMixins(entries: Entries): { fields: Field[]; suffix: string } {
    const [name, { entries: included = {} } = {}] =
      this.#mixins.find(
        ([, mixin]) => mixin.entries !== entries && Object.keys(mixin.entries ?? {}).every((field) => field in entries),
      ) ?? [];
    const isPartial = Object.keys(included).every((field) => entries[field]?.type === 'optional');
    return {
      fields: Object.entries(entries).filter(([field]) => !(field in included)),
      suffix: name ? ` & ${isPartial ? `Partial<${name}>` : name}` : '',
    };
  }

  /** Returns what follows a field's name: its type, with its comment at the end of the first line. */
  #formatDefinition(schema: SchemaNode, path: string): string {
    const comment = formatComment(schema);
    return `: ${this.#formatType(schema, path)}`.replace(/$/m, () => (comment ? ` // ${comment}` : ''));
  }

  /** Fields without a comment share a line. A common field is only named, and a repeated one loses its comment. */
  #formatObject(entries: Entries, path: string): string {
    const { fields, suffix } = this.#splitMixins(entries);
    const lines: string[] = [];
    const isInline = (text: string): boolean => !/\/\/|\n/.test(text);
    for (const [name, schema] of fields) {
      const definition = this.#formatDefinition(schema, `${path}.${name}`);
      const isCommon = isCode(schema) || definition === this.#commonFields.get(name);
      const annotation = this.#printedFields.has(name + definition) ? definition.replace(/ \/\/ .*/, '') : definition;
      this.#printedFields.add(name + definition);
      const text = `${name}${schema.type === 'optional' ? '?' : ''}${isCommon ? '' : annotation}`;
      const joined = `${lines.at(-1)}, ${text}`;
      if (lines.length > 0 && isInline(joined) && joined.length <= MAX_LINE_LENGTH) lines[lines.length - 1] = joined;
      else lines.push(text);
    }
    if (lines.length === 0) return '{}';
    const body = lines.join('\n');
    return `${isInline(body) ? `{ ${body} }` : `{\n${body.replace(/^/gm, '  ')}\n}`}${suffix}`;
  }

  /** An object that has been printed before is referred to by its name, or by the path of its first use. */
  #formatType(schema: SchemaNode, path: string): string {
    const formatInner = (inner: unknown, suffix = ''): string => this.#formatType(inner as SchemaNode, path + suffix);
    const { type, entries, options = [], items = [] } = schema;
    if (entries) {
      const typeName = this.#typeNames.get(entries);
      if (!typeName) this.#typeNames.set(entries, path);
      return typeName ?? this.#formatObject(entries, path);
    }
    if (type === 'optional') return formatInner(schema.wrapped);
    if (type === 'nullable') return `${formatInner(schema.wrapped)} | null`;
    if (type === 'array') return `${formatInner(schema.item, '[0]').replace(/^[^{[]* \| .*/, '($&)')}[]`;
    if (type === 'tuple' || type === 'strict_tuple') return `[${items.map((item) => formatInner(item)).join(', ')}]`;
    if (type === 'literal') return JSON.stringify(schema.literal);
    if (type === 'picklist') return options.map((option) => JSON.stringify(option)).join(' | ');
    if (type === 'union') return options.map((option) => formatInner(option)).join(' | ');
    if (type === 'custom' || type === 'unknown') return 'object';
    if (getDescription(schema).endsWith(TIMESTAMP_SUFFIX)) return 'Time';
    if (type === 'string' || type === 'number' || type === 'boolean') return type;
    throw new Error(`The reference cannot print a schema of type ${type}.`);
  }
}

/** Returns the entries of every object in `schema`, at any depth. */
function listObjects({ entries, wrapped, item, items = [], options = [] }: SchemaNode): Entries[] {
  const children = [wrapped, item, ...items, ...options, ...Object.values(entries ?? {})];
  const schemas = children.filter((child) => typeof child === 'object') as SchemaNode[];
  return [...(entries ? [entries] : []), ...schemas.flatMap(listObjects)];
}

/** Returns a schema and all that is piped onto it, the outermost last. */
function flattenSchema(schema: SchemaNode): SchemaNode[] {
  const { wrapped, pipe = [] } = schema;
  return [...(wrapped ? flattenSchema(wrapped) : []), ...pipe.flatMap(flattenSchema), schema];
}

function getDescription(schema: SchemaNode): string {
  return flattenSchema(schema).findLast(({ description }) => description)?.description ?? '';
}

function isCode(schema: SchemaNode): boolean {
  return getDescription(schema) === CODE_DESCRIPTION;
}

function formatComment(schema: SchemaNode): string {
  const [min, max] = ['min_value', 'max_value'].map(
    (type) => flattenSchema(schema).find((action) => action.type === type)?.requirement,
  );
  return [
    getDescription(schema).replace(TIMESTAMP_SUFFIX, '.'),
    max !== undefined && `From ${min} to ${max}.`,
    schema.default && `By default \`${schema.default}\`.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function prependDescription(schema: SchemaNode, text: string): string {
  const description = getDescription(schema);
  return description ? `// ${description}\n${text}` : text;
}
