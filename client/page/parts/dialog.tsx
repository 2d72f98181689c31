import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface DialogProps {
  readonly title: string;
  readonly close: () => void;
  readonly wide?: boolean;
  readonly children: ComponentChildren;
}

export function Dialog({ title, close, wide, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} class={wide ? 'wide' : undefined} aria-label={title} onClose={close}>
      <h2>{title}</h2>
      {children}
      <button class="quiet close" aria-label="Close" onClick={close}>
        ✕
      </button>
    </dialog>
  );
}

interface ConfirmProps {
  readonly question: string;
  readonly yes: string;
  readonly no?: string;
  readonly close: () => void;
  readonly confirm: () => void;
}

/** The harmless answer comes first, and so has the focus. */
export function Confirm({ question, yes, no = 'Cancel', close, confirm }: ConfirmProps) {
  const agree = (): void => {
    close();
    confirm();
  };
  return (
    <Dialog title={question} close={close}>
      <p class="row">
        <button onClick={close}>{no}</button>
        <button class="danger" onClick={agree}>
          {yes}
        </button>
      </p>
    </Dialog>
  );
}
