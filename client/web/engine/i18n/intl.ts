// Constructing an `Intl` formatter costs far more than using one, so instances are cached by locale and options.

export const getNumberFormat = memoizeConstructor(Intl.NumberFormat);
export const getDateTimeFormat = memoizeConstructor(Intl.DateTimeFormat);
export const getListFormat = memoizeConstructor(Intl.ListFormat);
export const getPluralRules = memoizeConstructor(Intl.PluralRules);

function memoizeConstructor<Args extends unknown[], Instance>(
  Formatter: new (...args: Args) => Instance,
): (...args: Args) => Instance {
  const instances = new Map<string, Instance>();
  return (...args) => {
    const key = JSON.stringify(args);
    const instance = instances.get(key) ?? new Formatter(...args);
    instances.set(key, instance);
    return instance;
  };
}
