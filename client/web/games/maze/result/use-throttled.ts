import { useEffect, useRef, useState } from 'preact/hooks';

/** Returns `value`, updated at most once in each `intervalMs`. */
export function useThrottled<Value>(value: Value, intervalMs: number): Value {
  const [throttledValue, setThrottledValue] = useState(value);
  const nextUpdateTime = useRef(0);
  useEffect(() => {
    if (value === throttledValue) return;
    const timer = setTimeout(() => {
      nextUpdateTime.current = performance.now() + intervalMs;
      setThrottledValue(value);
    }, nextUpdateTime.current - performance.now());
    return () => clearTimeout(timer);
  }, [value]);
  return throttledValue;
}
