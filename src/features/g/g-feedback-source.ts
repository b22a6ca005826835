/** Whether etrace has the numbers of a `g feedback` from the person, or only an agent's word for them. */
import { addDays, type Day } from '../../core/days.ts'
import type { Journal } from '../../journal/journal.ts'
import { feedbackBetween } from '../loop/feedback.ts'
import { numbersIn } from '../loop/numbers-said.ts'
import { isRelayedId } from '../loop/relayed.ts'
import { comparable, holdsPhrase } from '../rules/measure.ts'
import type { GFeedback } from './g.ts'

/** Their own feedback since the predicted day, if it holds the text and every number. */
export function feedbackBehind(folder: Journal, date: Day, { targets, text }: Pick<GFeedback, 'targets' | 'text'>) {
  if (!text) return undefined
  return feedbackBetween(folder, date, addDays(folder.clock.today, 1)).findLast(
    (said) =>
      !isRelayedId(said.id) &&
      holdsPhrase(comparable(said.text), comparable(text)) &&
      Object.values(targets).every((value) => numbersIn(text, true).includes(value)),
  )?.id
}

export const isRelayedGFeedback = ({ feedback_id }: GFeedback): boolean => feedback_id === undefined
