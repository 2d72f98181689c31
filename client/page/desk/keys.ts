import { useWindowEvent } from '../parts/window-event.js';

/** Letters mean nothing in a field for points, so they work there too. */
export function useDeskKeys(actions: Readonly<Partial<Record<string, () => void>>>): void {
  useWindowEvent('keydown', (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !(target instanceof HTMLElement)) return;
    if (document.querySelector('dialog[open]') ?? target.closest('.screen')) return;
    if (key === 'Escape') return target.blur();
    const action = Object.hasOwn(actions, key) ? actions[key] : undefined;
    if (!action || target.matches('textarea, input:not(.points, [type=file], [type=range])'))
      return;
    event.preventDefault();
    // That saves what has been typed. A wrong number stays, to be mended.
    if (target.getAttribute('aria-invalid') === 'true') return;
    target.blur();
    action();
  });
}

/**
 * The next thing that waits for the marker, after `from` or from the top. After the last, the keys belong to the desk again.
 * It is never a button, which the Enter after a number would press.
 */
export function focusNextOpen(from?: HTMLElement): void {
  const next = [...document.querySelectorAll<HTMLElement>('.sheet [data-open]')].find(
    (each) => !from || from.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  if (next) next.focus();
  else from?.blur();
}
