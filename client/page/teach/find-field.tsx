export function FindField({ query, find }: { query: string; find: (query: string) => void }) {
  return (
    <input
      type="search"
      aria-label="Find a student"
      placeholder="Find a student"
      size={13}
      value={query}
      onInput={(event) => find(event.currentTarget.value)}
    />
  );
}
