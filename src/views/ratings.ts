import { counted } from '../core/wording.ts'
import type { RatingsRead } from '../features/ratings/ratings.ts'

/** A sentence for each kind of change that reading the tables made. */
export const ratingChanges = ({ pad, g }: RatingsRead): string[] =>
  [
    pad.added.length > 0 && `Stored ${counted(pad.added.length, 'mood reading')}`,
    pad.withdrawn.length > 0 && `Withdrew ${counted(pad.withdrawn.length, 'mood reading')}`,
    g.rated.length > 0 && `Stored your rating of ${g.rated.join(', ')}`,
    g.withdrawn.length > 0 && `Withdrew your rating of ${g.withdrawn.join(', ')}`,
  ].filter((change) => change !== false)
