import './share.css';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { encode } from 'uqr';
import { createTranslator } from '../i18n/translator.ts';

const t = createTranslator('shell');

/** Black on white in both themes, since not every camera reads the reverse. */
export function QrCode({ text }: { text: string }): VNode {
  const { size, squares } = useMemo(() => {
    const { size, data } = encode(text, { border: 3 });
    return {
      size,
      squares: data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ''))).join(''),
    };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t('qrCode')}>
      <path d={squares} shape-rendering="crispEdges" />
    </svg>
  );
}
