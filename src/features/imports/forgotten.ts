/** An import brings back no words that the person has had forgotten. */
import type { Journal } from '../../journal/journal.ts'
import { eraserOf } from '../forget/eraser.ts'
import type { Erasure } from '../forget/log.ts'
import type { Entry } from './entry.ts'

export const LEFT_OUT = 'words that "note forget" erased were left out; the imported file still holds them'

/** Takes them out of one of an entry's texts. An entry of a later day has said them anew. */
export function withoutForgotten(folder: Journal, erasures: Erasure[], { date }: Entry, text: string): string {
  const left = eraserOf(erasures.filter((erasure) => date <= erasure.date)).erase(text, { own: true, day: date })
  if (left !== text) folder.warn(LEFT_OUT)
  return left
}
