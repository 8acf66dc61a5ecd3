/**
 * Returns what `JSON.parse(JSON.stringify(value))` would, several times faster. Throws a `TypeError` that begins with
 * `label` where that would silently lose data, as with a `Map` or `NaN`.
 */
export function copyJson<Value>(value: Value, label: string): Value {
  return copyField(value, '', label) as Value;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** `isDeepStrictEqual` for plain JSON, at a fraction of its cost. */
export function isEqualJson(left: unknown, right: unknown): boolean {
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return left === right;
  const keys = Object.keys(left) as (keyof object)[];
  const hasSameShape = Array.isArray(left) === Array.isArray(right) && keys.length === Object.keys(right).length;
  return hasSameShape && keys.every((key) => Object.hasOwn(right, key) && isEqualJson(left[key], right[key]));
}

/** Yields every value nested in `value`, at any depth. */
export function* listDescendants(value: unknown): Generator<unknown> {
  if (!Array.isArray(value) && !isPlainObject(value)) return;
  for (const child of Object.values(value)) {
    yield child;
    yield* listDescendants(child);
  }
}

function copyField(value: unknown, key: string | number, label: string): unknown {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null || value === undefined) return value;
  if (Number.isFinite(value)) return value;
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (let index = 0; index < value.length; index++) items.push(copyField(value[index], index, label) ?? null);
    return items;
  }
  if (!isPlainObject(value)) {
    const found = typeof value === 'number' ? value : `a ${Object(value).constructor?.name}`;
    throw new TypeError(`${label} must be plain JSON, and has ${found} at "${key}".`);
  }
  // A spread defines `__proto__` as an own field, so that assigning to it below cannot change the prototype.
  const fields = { ...value };
  for (const name in fields) {
    const field = copyField(fields[name], name, label);
    if (field === undefined) delete fields[name];
    else fields[name] = field;
  }
  return fields;
}
