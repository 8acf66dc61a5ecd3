// Loaded only by Safari before 15.4, which has no <dialog>.
import './dialog-polyfill.css';
import polyfill from 'dialog-polyfill';

export function showModal(dialog: HTMLDialogElement): void {
  dialog.classList.add('polyfilled');
  polyfill.registerDialog(dialog);
  dialog.showModal();
}
