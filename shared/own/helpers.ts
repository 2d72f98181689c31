// Games that others have written import these, so none can ever be taken away.
export {
  DIRECTIONS,
  directionOf,
  findTiles,
  neighbour,
  sameSquare,
  tileAt,
  withTiles,
} from '../engine/grid.js';
export { pick } from '../engine/random.js';
