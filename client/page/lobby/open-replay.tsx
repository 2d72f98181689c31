import { navigate } from '../router.js';

export function OpenReplay() {
  const open = (input: HTMLInputElement): void => {
    const [file] = input.files ?? [];
    if (file) navigate('replay', { state: file });
  };
  return (
    <label class="button">
      Open a saved replay
      <input
        type="file"
        class="unseen"
        accept=".json,.html,.htm,.txt"
        onChange={(event) => open(event.currentTarget)}
      />
    </label>
  );
}
