import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface DialogProps {
  readonly title: ComponentChildren;
  readonly close: () => void;
  readonly wide?: boolean;
  readonly children: ComponentChildren;
}

export function Dialog({ title, close, wide, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={dialog} class={wide ? 'wide' : undefined} aria-labelledby={id} onClose={close}>
      <h2 id={id}>{title}</h2>
      {children}
      <button class="quiet close" aria-label="Close" onClick={close}>
        ✕
      </button>
    </dialog>
  );
}

interface ConfirmProps {
  readonly question: ComponentChildren;
  readonly children?: ComponentChildren;
  readonly yes: string;
  readonly no?: string;
  readonly close: () => void;
  readonly confirm: () => void;
}

/** The harmless answer comes first, and so has the focus. */
export function Confirm({ question, yes, no = 'Cancel', close, confirm, children }: ConfirmProps) {
  const agree = (): void => {
    close();
    confirm();
  };
  return (
    <Dialog title={question} close={close}>
      {children}
      <p class="row">
        <button onClick={close}>{no}</button>
        <button class="danger" onClick={agree}>
          {yes}
        </button>
      </p>
    </Dialog>
  );
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}
