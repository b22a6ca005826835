export interface Phrase {
  says: RegExp
  /** The part of the match that a denial would stand ahead of, where that is not its start. */
  within?: RegExp
  /** Anywhere in the sentence, this gives the phrase another meaning. */
  unless?: RegExp
}
