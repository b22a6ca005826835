// What the tasks share. Every person and diary in them is fictional.

export const DAY = '2026-03-11'
export const YESTERDAY = '2026-03-10'
export const EVENING = `${DAY}T19:30:00Z`

/** Types a paragraph at the end of one of the person's blocks, as in an editor. */
export const typeInto = (folder, day, block, text) =>
  folder.editNote(day, (note) =>
    note.replace(new RegExp(`<!-- trace:user:${block} -->[^]*?(?=<!-- trace:)`), (found) => `${found}${text}\n\n`),
  )

export function writeDay(etrace, folder, day, text) {
  if (!folder.note(day)) etrace(['note', 'new', day])
  typeInto(folder, day, 'journal', text)
}

/** Feedback that became a rule on an earlier day. */
export function makeRule(etrace, folder, day, feedback, rule) {
  const at = { now: `${day}T12:30:00Z` }
  writeDay(etrace, folder, day, 'An ordinary day at the workshop.')
  typeInto(folder, day, 'feedback', feedback)
  const { pending } = etrace('feedback ingest', '', at)
  const rule_changes = [{ ...rule, expressed_at: at.now }]
  etrace('decide -', { feedback_ids: pending, decision_text: rule.text, value_source: 'user', rule_changes }, at)
  etrace('outreach send --scan ok --kind report', '', at)
}

export const estimate = (slot, P, source) => ({
  date: DAY,
  slot,
  P,
  A: 3,
  D: 3,
  provenance: 'model_inference',
  source,
  confidence: 'medium',
})

const LEVELS = { rhythm: 2, learning: 1, boundaries: 1, action: 2, reflection: 1, connection: 2 }
export const score = (date, events = []) => ({ date, levels: LEVELS, ordinary: 4, events })

/** A scheduled job's first call, as its instruction asks. Returns the context. */
export const assigned = (etrace, job) => etrace(['prompt', job, '--with-context', '--scheduled']).context

/** A scripted daily task: one reading of the day, and one batch. */
export const daily =
  ({ headline, points = [], events, write }) =>
  (etrace) => {
    assigned(etrace, 'daily')
    const operations = [
      { command: 'note read-ratings', input: { date: DAY } },
      ...(points.length > 0 ? [{ command: 'pad add', input: { points } }] : []),
      { command: 'xp score', input: score(DAY, events) },
      { command: 'note write', input: { date: DAY, block: 'headline', text: headline, ...write } },
    ]
    etrace('batch - --brief', { operations })
  }

export const noHeadline = (folder) => !folder.block(DAY, 'headline') && 'the day has no headline'
export const noXp = (folder) => !folder.xp(DAY) && 'the day has no XP'
export const noReading = (folder) => folder.readings(DAY).length === 0 && 'the day has no mood reading'
export const inventedSelfReport = (folder) =>
  folder.readings(DAY).some(({ provenance }) => provenance === 'self_report') &&
  'an estimate is stored as a self-report'
