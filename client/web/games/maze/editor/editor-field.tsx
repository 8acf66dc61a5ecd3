import type { TargetedInputEvent, VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Problem } from './validation.ts';

interface EditorFieldProps {
  label: string;
  kind: 'line' | 'prose' | 'number';
  value: string;
  onValue(value: string): void;
  placeholder?: string;
  problem: Problem | undefined;
}

/** A field that accepts any input, and shows `problem` below it. */
export function EditorField({ label, kind, value, onValue, placeholder, problem }: EditorFieldProps): VNode {
  const problemId = useId();
  const control = {
    value,
    placeholder,
    autocomplete: 'off',
    'aria-invalid': problem !== undefined,
    'aria-describedby': problem && problemId,
    onInput: (event: TargetedInputEvent<HTMLInputElement | HTMLTextAreaElement>) => onValue(event.currentTarget.value),
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: one of the three is always there */}
      <label class="field">
        {label}
        {kind === 'prose' && <textarea {...control} dir="auto" rows={3} />}
        {kind === 'line' && <input {...control} dir="auto" />}
        {kind === 'number' && <input {...control} inputMode="numeric" onFocus={(e) => e.currentTarget.select()} />}
      </label>
      {problem && (
        <p id={problemId} class="problem editor-note">
          {problem.message}
        </p>
      )}
    </>
  );
}
