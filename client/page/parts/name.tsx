/** A name or a code. It keeps its own direction, and a browser does not translate it. */
export function Name({ text }: { text: string | null | undefined }) {
  return <bdi translate={false}>{text}</bdi>;
}
