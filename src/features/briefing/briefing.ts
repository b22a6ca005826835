/** All that an agent needs for a task, in one answer. */

import { addDays, type Day, eachDay } from '../../core/days.ts'
import { journalText } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { careInContext, isFlagged } from '../care/flags.ts'
import { answerOf } from '../loop/answer.ts'
import { feedbackTime, pendingFeedback } from '../loop/feedback.ts'
import { openQuestions } from '../loop/questions.ts'
import { isRelayedId } from '../loop/relayed.ts'
import { memoriesFor } from '../memory/relevant.ts'
import { accuracyLine } from '../mood/accuracy.ts'
import { missingSlots } from '../mood/slots.ts'
import { ownWritingOf } from '../ratings/writing.ts'
import { activeRules } from '../rules/rules.ts'
import { currentXp, earlierEvents } from '../xp/xp.ts'
import { briefDay, type DayBriefing } from './day.ts'
import { gScale, padScale, xpScale } from './scales.ts'

/** How far back the booked events are listed. The engine refuses an older one's id all the same. */
const EVENT_DAYS = 60
/** So many of the days before the last can call up a memory. */
const TOUCHING_DAYS = 13
/** For the revision and a warning, which are added later. */
const RESERVE = 200

/** A gap in the records, not a duty: a slot that the words say nothing of stays missing. */
function missingOn(day: DayBriefing): string[] {
  if (day.private) return []
  const unwritten = (block: string) => !day.blocks?.[block]?.text
  const gaps = [
    day.note === null && 'note',
    ...missingSlots((day.readings ?? []).map(({ slot }) => slot)).map((slot) => `${slot} reading`),
    !day.xp && 'xp score',
    !day.g?.prediction && 'g prediction',
    unwritten('headline') && 'headline',
    unwritten('xp') && 'xp block',
    unwritten('narrative') && 'narrative',
  ]
  return gaps.filter((gap) => gap !== false)
}

function standing(folder: Journal, date: Day) {
  const { version, rules } = activeRules(folder)
  const events = currentXp(folder, addDays(date, -EVENT_DAYS), addDays(date, EVENT_DAYS)).flatMap((score) =>
    score.events.map(({ event_id, title }) => ({ date: score.date, event_id, title })),
  )
  return {
    rules_version: version,
    rules: rules.map(({ id, scope, text, check, decision_id, source_feedback_id }) => ({
      ...{ id, scope, text, check, decision_id },
      ...(source_feedback_id && { source_feedback_id }),
    })),
    open_questions: openQuestions(folder).map((question) => {
      const { id, date, uncertainty, candidates, evidence, dedupe_key, follow_up } = question
      return { id, date, uncertainty, candidates, evidence, dedupe_key, follow_up: follow_up?.text }
    }),
    pending_feedback: pendingFeedback(folder).map((record) => {
      const { id, text, question_id } = record
      const relayed = isRelayedId(id) && { relayed: true }
      return { id, text, question_id, ...answerOf(folder, record), expressed_at: feedbackTime(record), ...relayed }
    }),
    booked_events: events,
    pad_accuracy: accuracyLine(folder, date),
    earlier_events: earlierEvents(folder, date),
  }
}

const isBlank = (day: DayBriefing) =>
  day.note === null && !day.readings?.length && !day.xp && !day.g && !day.asked?.length

/** The bytes that a value adds to the printed result. */
const printedLength = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length + 1

/** The `count` days that end on `date`, oldest first. Over the budget the oldest go, then the scales, but never `date`. */
export function briefing(folder: Journal, date: Day, count: number, budget = Number.POSITIVE_INFINITY) {
  const { preset, clock } = folder
  const { timezone, language } = folder.settings
  const from = addDays(date, 1 - count)
  const omission = (to: Day | undefined, scales: boolean) => {
    const days = to ? eachDay(from, to).length : 0
    const command = to ? `etrace note context ${to} --days ${days}` : `etrace note context ${date}`
    return { ...(to && { from, to }), days, scales, command }
  }
  const focus = briefDay(folder, date, true)
  const days = [focus]
  const before = eachDay(from, addDays(date, -1)).slice(-TOUCHING_DAYS)
  const wordsOn = (day: Day) => {
    const writing = ownWritingOf(folder, day)
    return writing ? journalText(writing) : []
  }
  const essentials = {
    ...{ date, today: clock.today, now: clock.timestamp, timezone, language, days },
    ...careInContext(folder, date),
    ...{ missing: isFlagged(folder, date) ? [] : missingOn(focus), ...standing(folder, date) },
    ...memoriesFor(folder, date, () => [...before, date].flatMap(wordsOn).join('\n')),
  }
  const scales = { pad: padScale(preset, language), xp: xpScale(preset, language), g: gScale(preset, language) }
  const least = printedLength({ ...essentials, scales: null, omitted: omission(date, false) }) + RESERVE
  let room = budget - least - printedLength(scales)
  const keepsScales = room >= 0
  let newestLeftOut: Day | undefined
  for (const day of eachDay(from, addDays(date, -1)).reverse()) {
    const earlier = briefDay(folder, day, false)
    if (isBlank(earlier)) continue
    room -= printedLength(earlier)
    if (room < 0) {
      newestLeftOut = day
      break
    }
    days.unshift(earlier)
  }
  if (least > budget) folder.warn(`over the budget: ${date} and the rules are never left out, and need ${least} bytes`)
  const omitted = newestLeftOut || !keepsScales ? omission(newestLeftOut, !keepsScales) : null
  return { ...essentials, scales: keepsScales ? scales : null, omitted }
}

export type Briefing = ReturnType<typeof briefing>
