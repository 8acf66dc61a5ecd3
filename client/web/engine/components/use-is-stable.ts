import { useEffect, useState } from 'preact/hooks';

/** Returns whether `value` has been unchanged for `ms`. Always false while `value` is `false`. */
export function useIsStable(ms: number, value: string | boolean = true): boolean {
  const [stableValue, setStableValue] = useState<string | boolean>(false);
  useEffect(() => {
    setStableValue(false);
    const timer = setTimeout(() => setStableValue(value), ms);
    return () => clearTimeout(timer);
  }, [value]);
  return value !== false && stableValue === value;
}
