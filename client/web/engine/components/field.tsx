import type { VNode } from 'preact';

interface FieldProps {
  label: string;
  value: string;
  onValue(value: string): void;
  placeholder?: string;
}

/** A labelled single-line text input. Wrap any other control in `<label class="field">`. */
export function Field({ label, value, onValue, placeholder }: FieldProps): VNode {
  return (
    <label class="field">
      {label}
      <input
        dir="auto"
        autocomplete="off"
        spellcheck={false}
        value={value}
        placeholder={placeholder}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onValue(event.currentTarget.value)}
      />
    </label>
  );
}
