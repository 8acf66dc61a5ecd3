import './checkbox.css';
import type { VNode } from 'preact';

interface CheckboxProps {
  label: string;
  isChecked: boolean;
  onToggle(): void;
  /** Renders a radio button of this group instead. */
  group?: string;
}

export function Checkbox({ label, isChecked, onToggle, group }: CheckboxProps): VNode {
  return (
    <label class="checkbox">
      <input type={group ? 'radio' : 'checkbox'} name={group} checked={isChecked} onChange={onToggle} />
      {label}
    </label>
  );
}
