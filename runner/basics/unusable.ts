/** A hand-in cannot be unpacked, built or run. `output` is what its build or its program printed, once it has got that far. */
export class Unusable extends Error {
  constructor(
    message: string,
    readonly output?: string,
  ) {
    super(message);
  }
}
