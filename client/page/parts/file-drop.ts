import { useWindowEvent } from './window-event.js';

/** The browser gives a dropped folder's entries a hundred at a time. */
export async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const all: FileSystemEntry[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return all;
    all.push(...entries);
  }
}

/** The whole window takes the drop: a near miss would make the browser leave the page for the file. */
export function useFileDrop(dropped: (transfer: DataTransfer) => void): void {
  const handle = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') dropped(event.dataTransfer);
  };
  useWindowEvent('dragover', handle);
  useWindowEvent('drop', handle);
}
