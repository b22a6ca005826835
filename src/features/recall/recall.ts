/** Answers a plain question with the passages and days that bear on it, best first. */
import { type Day, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { type Stretch, stretchesOf } from '../../journal/digests.ts'
import type { Journal } from '../../journal/journal.ts'
import { lasting } from '../../journal/lasting.ts'
import { aliasGroups } from '../memory/aliases.ts'
import { ownWritingOf, remarksBeside } from '../ratings/writing.ts'
import { type Sought, yearOf } from './match.ts'
import { passagesOf } from './passages.ts'
import { nearness, periodIn } from './period.ts'
import { rank } from './rank.ts'
import { INDEX_FORMAT, openShard, type Shard } from './shard.ts'
import { eachTerm, termsIn, wordsMissing } from './terms.ts'
import { updateShard } from './update.ts'

/** A longer passage is cut to the part around its first match, so that ten of them stay a cheap answer. */
const LONGEST_TEXT = 700

export interface Question {
  question: string
  limit: number
  from?: Day
  to?: Day
}

function shardOf(folder: Journal, year: Stretch): Shard {
  const read = (day: Day) => {
    const note = remarksBeside(folder).join(day, folder.ownWords(day))
    return note ? passagesOf(note) : []
  }
  const update = (old?: Buffer) => updateShard(old, year, read)
  return openShard(folder.memoBytes(lasting(`recall-${year.name}`, INDEX_FORMAT), year.key, update))
}

/** The question's terms, each with the other names of whoever it names. */
function soughtIn(folder: Journal, question: string): Sought[] {
  const terms = [...new Set(termsIn(question))]
  const sought = new Map(terms.map((term) => [term, new Set([term])]))
  for (const names of aliasGroups(folder, terms))
    for (const [term = ''] of names.filter((name) => name.every((part) => sought.has(part))))
      for (const other of names.flat()) if (!sought.has(other)) sought.get(term)?.add(other)
  return [...sought.values()].map((alternatives) => [...alternatives])
}

function wordsMatched(text: string, terms: Set<string>): string[] {
  const words: string[] = []
  eachTerm(text, (term, word) => terms.has(term) && words.push(word))
  return words
}

function excerpt(text: string, terms: Set<string>): string {
  if (text.length <= LONGEST_TEXT) return text
  const sentences = Array.from(text.matchAll(/[^.!?。！？]{1,200}[.!?。！？]*\s*/gu))
  const found = sentences.map(([sentence]) => new Set(wordsMatched(sentence, terms)).size)
  const best = found.indexOf(found.reduce((most, count) => Math.max(most, count), 0))
  const start = sentences[Math.max(0, best - 1)]?.index ?? 0
  const shown = [...text.slice(start, start + 2 * LONGEST_TEXT)].slice(0, LONGEST_TEXT).join('')
  return `${start > 0 ? '…' : ''}${shown}${start + shown.length < text.length ? '…' : ''}`
}

const rounded = (score: number) => Number(score.toFixed(3))

export function recall(folder: Journal, { question, limit, from = FIRST_DAY, to = LAST_DAY }: Question) {
  const { period, year, recency, rest } = periodIn(question, folder.clock.today, folder.settings.timezone)
  const stretches = stretchesOf(folder, { beside: remarksBeside(folder) }, from, to).reverse()
  // A year that the journal does not reach may be what a note speaks of.
  const words = year && !stretches.some(({ name }) => name === year) ? `${rest} ${year}` : rest
  const sought = soughtIn(folder, words)
  const years = stretches.map((stretch) => yearOf(shardOf(folder, stretch), sought))
  const timely = (day: Day) => (day < from || day > to ? undefined : period ? nearness(period, day) : 0)
  const mayBeLast = (day: Day) => timely(day) === (period ? 1 : 0)
  const ranked = rank(years, sought.length, { timely, recency, mayBeLast }, limit)
  const terms = new Set(ranked.matched.flat())
  const passages = ranked.passages.flatMap(({ date, index, score }) => {
    const note = ownWritingOf(folder, date)
    const passage = note && passagesOf(note)[index]
    if (!passage) return []
    const { path, line = null } = passage.line ? folder.placeOf(date, passage.line) : {}
    // In a day of several files, a line needs its file's path.
    const place = path && folder.noteFiles(date).length > 1 ? { path } : {}
    return { date, ...place, line, text: excerpt(passage.text, terms), score: rounded(score) }
  })
  const found = new Set(sought.flatMap(([term], at) => (ranked.matched[at]?.length ? (term ?? []) : [])))
  return {
    question,
    period: period ? { from: period.from, to: period.to } : null,
    passages,
    days: ranked.days.map(({ date, score }) => ({ date, score: rounded(score) })),
    matched: [...new Set(passages.flatMap(({ text }) => wordsMatched(text, terms)))],
    /** The question's words that no note has: the best sign that the journal does not say. */
    unmatched: [...new Set(wordsMissing(words, found))],
  }
}
