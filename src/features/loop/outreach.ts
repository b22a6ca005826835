/** Tells the person, in the day's note, what is asked of them and what was done with their feedback. */

import { addDays, type Day } from '../../core/days.ts'
import { refuseIfAny } from '../../core/errors.ts'
import { sha256 } from '../../core/hash.ts'
import { inTimeOrder } from '../../core/order.ts'
import { findBlock, inert } from '../../document/note.ts'
import { UNCLOSED_HINT, unclosedIn, unclosedProblem } from '../../document/unclosed.ts'
import { dayOfId, nextId } from '../../journal/ids.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { ensureFileFor, writeAiBlock } from '../../journal/write.ts'
import { isFlagged } from '../care/flags.ts'
import { quotesQuietDay } from '../care/quiet-days.ts'
import { currentMemories, shareable } from '../memory/memories.ts'
import { readRules } from '../rules/rules.ts'
import { decisionsBetween, findDecision } from './decisions.ts'
import { findFeedback } from './feedback.ts'
import { type Notification, notificationLog } from './notifications.ts'
import { type Message, outreachText, type ShownDecision } from './outreach-text.ts'
import { overridesIn } from './overrides.ts'
import { findQuestion, openQuestions, questionLog } from './questions.ts'
import { receiptsBetween } from './receipts.ts'

/** Stored as they are, in every language. */
const SCAN_FAILED = 'scan failed, cannot judge'
const NO_QUESTIONS = 'no new important questions'

const OVERRIDE_DAYS = 14

export interface Outreach {
  date: Day
  scan: 'ok' | 'failed'
  /** By default, those that were not reported on an earlier day. */
  decisions?: string[]
  summary?: string
}

const idsOf = (records: { id: string }[]) => records.map(({ id }) => id)

/** Not even the person's own note gets a second copy of what they have marked private. */
const quotable = ({ whole }: Journal) => whole.seenBy('outside')

function unreported(folder: Journal, date: Day): string[] {
  const reported = new Set<string>()
  for (const record of folder.scan(notificationLog))
    if (record.date < date) for (const id of record.decision_ids ?? []) reported.add(id)
  return idsOf(decisionsBetween(folder)).filter((id) => !reported.has(id))
}

/** Those that no earlier day's report has listed. */
function newMemories(folder: Journal, date: Day): Message['memories'] {
  const memories = currentMemories(folder).filter(({ id }) => (dayOfId(id) ?? date) <= date)
  const [first] = memories.flatMap(({ id }) => dayOfId(id) ?? []).sort()
  const earlier = first && first < date ? folder.records(notificationLog, first, addDays(date, -1)) : []
  const reported = new Set(earlier.flatMap((record) => record.memory_ids ?? []))
  return shareable(
    folder,
    memories.filter((memory) => !reported.has(memory.id) && !quotesQuietDay(folder, memory)),
  )
}

/** Those of the last two weeks that no earlier day's report has named. */
function newOverrides(folder: Journal, date: Day): Message['overrides'] {
  const from = addDays(date, -OVERRIDE_DAYS)
  const earlier = folder.records(notificationLog, from, addDays(date, -1))
  const reported = new Set(earlier.flatMap((record) => record.override_ids ?? []))
  return overridesIn(receiptsBetween(quotable(folder), from, date)).filter(({ id }) => !reported.has(id))
}

function shownDecisions(folder: Journal, ids: string[]): ShownDecision[] {
  const rules = new Map(ids.length > 0 ? readRules(folder).rules.map((rule) => [rule.id, rule]) : [])
  return [...new Set(ids)]
    .flatMap((id) => findDecision(folder, id) ?? [])
    .map((decision) => ({
      ...decision,
      said: [...new Set(decision.feedback_ids)].flatMap((id) => findFeedback(quotable(folder), id) ?? []),
      rules: decision.rule_changes.flatMap(({ rule_id }) => rules.get(rule_id) ?? []),
    }))
}

/** What one call has to say. */
function messageFor(folder: Journal, { date, scan, decisions = [], summary }: Outreach): Message {
  refuseIfAny(
    decisions.filter((id) => !findDecision(folder, id)).map((id) => `decision: no decision ${id}`),
    'run "etrace decision list"',
  )
  return {
    scanFailed: scan === 'failed',
    open: openQuestions(folder)
      .filter((question) => question.date <= date && !quotesQuietDay(folder, question))
      .map((question) => ({ ...question, evidence: quotable(folder).shown(questionLog, question).evidence })),
    closed: [],
    summaries: summary ? [summary] : [],
    decisions: shownDecisions(folder, decisions.length > 0 ? decisions : unreported(folder, date)),
    memories: newMemories(folder, date),
    overrides: newOverrides(folder, date),
  }
}

const contentsOf = (message: Message) => ({ question_ids: idsOf(message.open), decision_ids: idsOf(message.decisions) })

/** The same message for a mail. Its questions are numbered in the order of `question_ids`. */
export function composeMailText(folder: Journal, outreach: Outreach) {
  const outside = folder.whole.seenBy('outside')
  const summary = outreach.summary && outside.shownText(outreach.summary, [outreach.date])
  const message = messageFor(outside, { ...outreach, summary })
  const text = outreachText(message, folder.settings.language, 'email')
  return { text, ...contentsOf(message) }
}

/** The note has one block for the whole day, so it also keeps what the day's earlier calls said. */
function withEarlier(folder: Journal, message: Message, earlier: Notification[]): Message {
  const asked = new Set(earlier.flatMap((record) => record.question_ids ?? []))
  const reported = earlier.flatMap((record) => record.decision_ids ?? [])
  return {
    ...message,
    closed: [...asked].flatMap((id) => findQuestion(folder, id) ?? []).filter(({ status }) => status !== 'open'),
    summaries: [...new Set([...earlier.flatMap((record) => record.summary ?? []), ...message.summaries])],
    decisions:
      reported.length > 0 ? shownDecisions(folder, [...reported, ...idsOf(message.decisions)]) : message.decisions,
  }
}

const hasNews = ({ scanFailed, ...lists }: Message) =>
  scanFailed || Object.values(lists).some((list) => list.length > 0)

/** "No questions" makes no note, since an empty one could win a sync against the phone's, and no block in a plain one. */
function showsSilence(folder: Journal, day: Day): boolean {
  const note = folder.note(day)
  return (
    !!note &&
    !isFlagged(folder, day) &&
    (folder.settings.note_template === 'form' || findBlock(note, 'ai:questions') !== undefined)
  )
}

/** What a quoted text leaves open would hide the rest of the note from whoever reads it rendered. */
function closed(text: string): string {
  const shown = text.replaceAll('<!--', '&lt;!--')
  return unclosedIn(shown) ? shown.replaceAll('<', '&lt;').replaceAll('%%', '%&#37;') : shown
}

/** The block is the person's to read, and the gate filters it on its way to anyone else. */
export function sendToNote(
  { whole: tx, shown }: Transaction,
  outreach: Outreach,
): { recorded: boolean; written: boolean; notification: Notification } {
  const { date, summary } = outreach
  const { language } = tx.settings
  refuseIfAny(unclosedProblem('summary', summary ?? ''), UNCLOSED_HINT)
  const message = messageFor(tx, outreach)
  const earlier = inTimeOrder(
    tx.records(notificationLog, date).filter(({ channel }) => channel === 'note'),
    (record) => record.sent_at ?? record.date,
  )
  const all = withEarlier(tx, message, earlier)
  const written = hasNews(all) || showsSilence(tx, date)
  if (written) {
    ensureFileFor(tx, date, 'ai:questions')
    writeAiBlock(tx, date, 'ai:questions', closed(inert(outreachText(all, language, 'note'))))
  }

  const content_hash = sha256(outreachText(message, language, 'note'))
  const last = earlier.at(-1)
  if (last?.content_hash === content_hash)
    return { recorded: false, written, notification: shown(notificationLog, last) }
  const notification = {
    channel: 'note',
    date,
    status: 'sent',
    verified_readback: written,
    ...contentsOf(message),
    ...(message.memories.length > 0 && { memory_ids: idsOf(message.memories) }),
    ...(message.overrides.length > 0 && { override_ids: idsOf(message.overrides) }),
    daily_status: message.scanFailed ? SCAN_FAILED : message.open.length === 0 ? NO_QUESTIONS : null,
    ...(summary && { summary }),
    language,
    content_hash,
    sent_at: tx.clock.timestamp,
    id: nextId(tx, notificationLog, 'N', date),
  }
  tx.append(notificationLog, notification)
  return { recorded: true, written, notification: shown(notificationLog, notification) }
}
