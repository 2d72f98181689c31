// Paths within a folder, a zip or an upload. Windows PowerShell writes them with backslashes.

export function fileOf(path: string): string {
  return path.slice(folderOf(path).length);
}

/** With its closing slash, and empty for a file at the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export function foldersAbove(path: string): string[] {
  return path.split(/[/\\]/).slice(0, -1);
}

export function byFolder<File extends { readonly name: string }>(
  files: readonly File[],
): Map<string, File[]> {
  const folders = new Map<string, File[]>();
  for (const file of files) {
    const folder = folderOf(file.name);
    if (!folders.get(folder)?.push(file)) folders.set(folder, [file]);
  }
  return folders;
}
