/** A submit handler that gets the form's fields, trimmed, in place of a page load. */
export function submitting(handle: (field: (name: string) => string) => void) {
  return (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    handle((name) => {
      const value = data.get(name);
      return typeof value === 'string' ? value.trim() : '';
    });
  };
}

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function takeFocus(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
}

/** The second click of a double click would undo a switch, or land on what a closing dialog uncovers. A step may be repeated. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (
    event.detail < 2 ||
    !(event.target instanceof Element) ||
    !event.target.closest('button:not(.step), [type=checkbox]')
  )
    return;
  event.preventDefault();
  event.stopPropagation();
}
