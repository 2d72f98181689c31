/** A name or a code. It keeps its own direction, and a browser does not translate it. */
export function Name({ text }: { text: string | null | undefined }) {
  return <bdi translate={false}>{text}</bdi>;
}

/** As in "Ada on classic", or only the level where the player has given no name. */
export function nameOnLevel(name: string | undefined, level: string) {
  return [name !== undefined && [<Name text={name} />, ' on '], <Name text={level} />];
}
