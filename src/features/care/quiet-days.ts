/** The days that etrace never brings up by itself. Asked for by date or by a search, they show as any other. */
import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { StoredDay } from '../../core/fields.ts'
import { documentOf } from '../../document/document.ts'
import type { Note } from '../../document/note.ts'
import { dayDigest } from '../../journal/digests.ts'
import { nextId } from '../../journal/ids.ts'
import { defineLog, defineSummary, type Journal, type Transaction } from '../../journal/journal.ts'
import { currentReadings, padLog } from '../mood/pad.ts'
import { remarksBeside, writingDigests } from '../ratings/writing.ts'
import { standing } from '../trackers/events.ts'
import { flagsOf } from './flags.ts'
import { speaksOfHarm } from './phrases.ts'

export const muteLog = defineLog({
  name: 'muted',
  /** A record either mutes a day or `removes` an earlier one. */
  schema: () => z.object({ id: z.string(), date: StoredDay, removes: z.string().optional() }),
  dayOf: (record) => record.date,
  prose: [],
  visibleTo: () => false,
})

const mutesOf = ({ whole }: Journal, from: Day, to: Day = from) => standing(whole.records(muteLog, from, to))

/** Says whether that changed anything. */
export function setMuted(tx: Transaction, date: Day, muted: boolean): boolean {
  const mutes = mutesOf(tx, date)
  if (muted === mutes.length > 0) return false
  if (muted) tx.append(muteLog, { id: nextId(tx.whole, muteLog, 'MUTE', date), date })
  for (const { id } of mutes) tx.append(muteLog, { id: `${id}:removed${tx.idSuffix}`, date, removes: id })
  return true
}

function hasPhrase(note: Note): boolean {
  const { yaml = '', passages } = documentOf(note)
  return [yaml, ...passages.map(({ text }) => text)].some(speaksOfHarm)
}

const phrases = { name: 'quiet', digest: (note: Note) => hasPhrase(note) || undefined }

/** The days on which a mood was given such a word, whether or not that reading still stands. */
const worded = defineSummary({
  name: 'harmful-words',
  log: padLog,
  readsProse: true,
  start: (): Day[] => [],
  add: (days, { date, point }) => void (point?.word && speaksOfHarm(point.word) && days.push(date)),
})

/** Flagged, muted, or with such a phrase as a mood's word, which is too short to count as writing. */
const markedDays = (whole: Journal, from: Day, to: Day): Day[] =>
  [
    ...flagsOf(whole, from, to),
    ...mutesOf(whole, from, to),
    ...whole
      .summary(worded)
      .flatMap((day) => (day >= from && day <= to ? currentReadings(whole, day) : []))
      .filter(({ point }) => point.word && speaksOfHarm(point.word)),
  ].map(({ date }) => date)

/** Private words count too: the rest of that day would bring them back. */
export function isQuietDay({ whole }: Journal, day: Day): boolean {
  return markedDays(whole, day, day).length > 0 || !!dayDigest(whole, { ...phrases, beside: remarksBeside(whole) }, day)
}

/** The same for a period, from the cache. */
export function quietDays({ whole }: Journal, from: Day, to: Day): Set<Day> {
  const found = [...writingDigests(whole, phrases, from, to)].flat()
  return new Set([...markedDays(whole, from, to), ...found.map(([day]) => day)])
}

/** For a question or a memory, which would bring its day back. */
export const quotesQuietDay = (folder: Journal, { evidence }: { evidence?: { date?: Day; found_in?: Day } | null }) => {
  const day = evidence?.found_in ?? evidence?.date
  return day !== undefined && isQuietDay(folder, day)
}
