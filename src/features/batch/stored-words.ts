/** The request log is committed and never edited, so it points at words and holds none. */
import { type Day, isDay } from '../../core/days.ts'
import { isObject } from '../../core/fields.ts'
import { sha256 } from '../../core/hash.ts'
import { documentOf } from '../../document/document.ts'
import { WITHHELD } from '../../document/private.ts'
import { privateWordsTest, wordsTest } from '../../document/public-note.ts'
import type { Journal, Log } from '../../journal/journal.ts'
import { everyText, settle, withProse } from '../../journal/prose.ts'
import { gLog } from '../g/g.ts'
import { decisionLog } from '../loop/decisions.ts'
import { feedbackLog } from '../loop/feedback.ts'
import { questionLog } from '../loop/questions.ts'
import { receiptLog } from '../loop/receipts.ts'
import { padLog } from '../mood/pad.ts'
import { xpLog } from '../xp/xp.ts'

type Results = Record<string, unknown>[]

const POINTER = /^<words (\w{12})>$/
/** An id, a state or a path. */
const TOKEN = /^(?:<root>.*|[\w.:/@+-]*)$/
/** Fields that hold a word or a piece of a note, however it looks. */
const OF_A_NOTE = ['word', 'diff', 'quote', 'text', 'aliases', 'before', 'after', 'message']
const QUOTED_IN_RESULTS: Log[] = [padLog, gLog, xpLog, questionLog, feedbackLog, decisionLog, receiptLog]

const printOf = (text: string) => sha256(text).slice(0, 12)

function daysIn(results: Results): Day[] {
  const named = JSON.stringify(results).matchAll(/(\d{4})-?(\d\d)-?(\d\d)/g)
  return [...new Set(Array.from(named, ([, year, month, day]) => `${year}-${month}-${day}`))].filter(isDay)
}

/** The texts that a retry can find again: its own input, and the prose of the days' records. */
function findable(folder: Journal, days: Day[], operations: unknown) {
  const [input, prose] = [new Set<string>(), new Set<string>()]
  const into = (texts: Set<string>) => (text: string) => texts.add(text) && text
  everyText(operations, into(input))
  for (const log of QUOTED_IN_RESULTS)
    for (const record of days.flatMap((day) => folder.records(log, day)))
      settle(withProse(record, log.prose, into(prose)))
  return { input, prose }
}

const mapTexts = (value: unknown, change: (text: string, key: string) => string, key = ''): unknown =>
  typeof value === 'string'
    ? change(value, key)
    : Array.isArray(value)
      ? value.map((item) => mapTexts(item, change, key))
      : isObject(value)
        ? Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapTexts(item, change, name)]))
        : value

export function withoutWords({ whole }: Journal, results: Results, operations: unknown): Results {
  const days = daysIn(results)
  const { input, prose } = findable(whole, days, operations)
  const notes = days.flatMap((day) => whole.readNote(day) ?? [])
  const isOfANote = wordsTest(
    notes.flatMap((note) => documentOf(note).passages.map(({ text }) => text)),
    '',
  )
  return mapTexts(results, (text, key) => {
    const isFindable = prose.has(text) || (input.has(text) && (OF_A_NOTE.includes(key) || !TOKEN.test(text)))
    const isWords = isFindable || (!TOKEN.test(text) && (OF_A_NOTE.includes(key) || isOfANote(text)))
    // A word that is neither findable nor the person's is the preset's name for a reading.
    return isWords && (isFindable || key !== 'word') && text !== WITHHELD ? `<words ${printOf(text)}>` : text
  }) as Results
}

/** Words that have become private since, or were only ever in a note, come back as `WITHHELD`. */
export function withWords(folder: Journal, results: Results, operations: unknown): Results {
  const days = daysIn(results)
  const { input, prose } = findable(folder, days, operations)
  const known = new Map([...input, ...prose].map((text) => [printOf(text), text]))
  // The records' prose has passed the gate, but the call's own words may quote any day.
  const shown = (text = WITHHELD) => (prose.has(text) ? text : folder.shownText(text, []))
  const tests = days.flatMap((day) => folder.whole.readNote(day) ?? []).map(privateWordsTest)
  return mapTexts(results, (stored, key) => {
    const [, print] = POINTER.exec(stored) ?? []
    const text = print ? shown(known.get(print)) : stored
    if (TOKEN.test(text) && !OF_A_NOTE.includes(key)) return text
    return tests.some((isPrivate) => isPrivate(text)) ? WITHHELD : text
  }) as Results
}
