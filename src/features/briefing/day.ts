/** One day as an agent needs it, without what is private. */
import type { Day } from '../../core/days.ts'
import { AI_BLOCKS, blockText, type Note, normalText } from '../../document/note.ts'
import { isPrivateNote, WITHHELD } from '../../document/private.ts'
import { personsPassages } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { without } from '../../journal/prose.ts'
import { blockHash } from '../../journal/write.ts'
import { currentG, gScores, isOwnValue, lastPredictionId, realItems } from '../g/g.ts'
import { questionsBetween } from '../loop/questions.ts'
import { currentReadings, enteredBy } from '../mood/pad.ts'
import { tablesIn } from '../ratings/rating-tables.ts'
import { WRITTEN_BLOCKS } from '../rules/rules.ts'
import { currentXp } from '../xp/xp.ts'

const WRITTEN: readonly string[] = WRITTEN_BLOCKS

/** What the tables say now, whether or not `note read-ratings` has stored it yet. */
function selfRatings({ preset, settings }: Journal, note: Note) {
  const { mood, g } = tablesIn(note, preset, settings)
  const unclear = [mood, g].flatMap((table) => table?.problems ?? [])
  return {
    self_ratings: {
      pad: [...(mood?.ratings ?? [])].map(([slot, rating]) => ({ slot, ...rating })),
      g: [...(g?.ratings ?? [])].map(([code, rating]) => ({ code, ...rating })),
    },
    unclear,
  }
}

function fromNote(folder: Journal, shown: Note, inFocus: boolean) {
  const { self_ratings, unclear } = selfRatings(folder, shown)
  const lines = shown.bytes.toString().split(/\r\n|\r|\n/)
  const blocks = AI_BLOCKS.filter((key) => inFocus || WRITTEN.includes(key.slice(3))).map((key) => {
    const text = WRITTEN.includes(key.slice(3)) ? blockText(shown, key) : undefined
    return [key.slice(3), { hash: blockHash(blockText(shown, key)), text }] as const
  })
  const problems = [...shown.problems, ...unclear.filter(({ line }) => lines[line - 1] !== WITHHELD)]
  return {
    withheld: lines.filter((line) => line === WITHHELD).length || undefined,
    words: personsPassages(shown).map(({ block, text }) => ({
      block: block.replace('user:', ''),
      hash: blockHash(text),
      text: normalText(text),
    })),
    self_ratings,
    blocks: Object.fromEntries(blocks),
    problems: problems.length > 0 ? problems.map(({ line, message }) => `line ${line}: ${message}`) : undefined,
  }
}

/** The evidence for each number repeats the words, so only the readings of the day in focus carry it. */
function fromLogs(folder: Journal, date: Day, inFocus: boolean) {
  const [[xp], [g]] = [currentXp(folder, date), currentG(folder, date)]
  const levels = Object.entries(xp?.dimensions ?? {}).map(([id, { level }]) => [id, level] as const)
  return {
    date,
    readings: currentReadings(folder, date).map((reading) => {
      const source = inFocus ? reading.point.source : undefined
      return { id: reading.id, ...without(reading.point, 'date', 'source'), source, entered_by: enteredBy(reading) }
    }),
    xp: xp ? { total: xp.total, levels: Object.fromEntries(levels), ordinary: xp.ordinary, events: xp.events } : null,
    g: g
      ? {
          prediction: lastPredictionId(folder, date),
          ...gScores(g.items, folder.preset.g),
          items: Object.fromEntries(realItems(g).map(({ code, value }) => [code, value])),
          self_reported: realItems(g).flatMap((item) => (isOwnValue(item) ? item.code : [])),
          filled: g.filled,
        }
      : null,
    asked: questionsBetween(folder, date, date).map(({ id, dedupe_key, status }) => ({ id, dedupe_key, status })),
  }
}

export type DayBriefing = { date: Day; note: string | null; private?: true } & Partial<
  ReturnType<typeof fromNote> & ReturnType<typeof fromLogs>
>

/** `note` is the path in the folder, or null if there is none. */
export function briefDay(folder: Journal, date: Day, inFocus: boolean): DayBriefing {
  const note = folder.note(date)
  const head = { date, note: note ? folder.notePath(date) : null }
  if (note && isPrivateNote(note)) return { ...head, private: true, withheld: 1 }
  return { ...head, ...(note ? fromNote(folder, note, inFocus) : { words: [] }), ...fromLogs(folder, date, inFocus) }
}
