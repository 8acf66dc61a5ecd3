import './share.css';
import { h, type VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { createTranslator } from '../i18n/translator.ts';

const t = createTranslator('shell');

/** Line break opportunities in a URL. */
const BEFORE_PORT_OR_PATH = /\b(?=:\d|\/)/;

/** Shows `text` with a copy button. `navigator.clipboard` does not exist on a plain-HTTP address. */
export function Copy({ text, action }: { text: string; action: string }): VNode {
  const paragraph = useRef<HTMLParagraphElement>(null);
  const [outcome, setOutcome] = useState<{ text: string; isCopied: boolean }>();

  function copyText(): void {
    if (paragraph.current) getSelection()?.selectAllChildren(paragraph.current);
    const isCopied = document.execCommand('copy');
    if (isCopied) getSelection()?.removeAllRanges();
    setOutcome({ text, isCopied });
  }

  return (
    <div class="copy">
      <p ref={paragraph} translate={false} dir="auto">
        {text.split(BEFORE_PORT_OR_PATH).flatMap((part) => [part, h('wbr', null)])}
      </p>
      <button type="button" aria-live="polite" onClick={copyText}>
        {outcome?.text === text ? t(outcome.isCopied ? 'copied' : 'selectedToCopy') : action}
      </button>
    </div>
  );
}
