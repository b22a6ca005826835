/** Finds every place in the folder that holds a passage, and stages its erasure. */
import { randomBytes } from 'node:crypto'
import { lstatSync } from 'node:fs'
import { compactDay, type Day } from '../../core/days.ts'
import { blockText, isAiBlock, parseNote } from '../../document/note.ts'
import { type Eraser, eraserOf, markOf, quoteFinder } from '../../features/forget/eraser.ts'
import { lettersOf } from '../../features/forget/letters.ts'
import type { Erasure } from '../../features/forget/log.ts'
import { memoryLog } from '../../features/memory/log.ts'
import { summaryLog } from '../../features/memory/summaries.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { recordBlock, writesOf } from '../../journal/write.ts'
import { CACHE, REPLACED, SCRATCH } from '../../store/layout.ts'
import { redrawCharts } from '../sync/charts.ts'
import { eraseIn, isErasable } from './files.ts'

/** A larger file that is no note or log is a video or the like. */
const LARGEST_SEARCHED = 20_000_000
/** A commit that erases empties these. */
const DISPOSABLE = [CACHE, REPLACED, SCRATCH].map((directory) => `${directory}/`)

export interface Hit {
  path: string
  /** The file without the passage. Without this, the file is not ours to change. */
  erased?: Buffer
  /** The days of the texts that held it. */
  days: Day[]
  count: number
}

export function filesBelow(folder: Journal, directory: string): string[] {
  return folder.listFiles(directory).flatMap((name) => {
    if (['.git/', '.git', 'node_modules/'].includes(name)) return []
    return name.endsWith('/') ? filesBelow(folder, directory + name) : directory + name
  })
}

export function hitsIn(folder: Journal, eraser: Eraser): Hit[] {
  const notes = new Set(folder.noteDays().flatMap((day) => folder.noteFiles(day)))
  return [...new Set([...notes, ...filesBelow(folder, 'data/'), ...filesBelow(folder, '')])].flatMap((path) => {
    const stat = lstatSync(folder.absolute(path), { throwIfNoEntry: false })
    const isJournal = notes.has(path) || /^(?:data|\.etrace)\//.test(path)
    const bytes = (isJournal || (stat?.isFile() && stat.size <= LARGEST_SEARCHED)) && folder.readFile(path)
    if (!bytes) return []
    const days = new Set<Day>()
    let count = 0
    const erased = eraseIn(folder, path, bytes, {
      mayHold: eraser.mayHold,
      erase(text, place) {
        const left = eraser.erase(text, place)
        if (left !== text) count += 1
        if (left !== text && place.day) days.add(place.day)
        return left
      },
    })
    return count === 0 ? [] : { path, days: [...days], count, ...((notes.has(path) || isErasable(path)) && { erased }) }
  })
}

/** The parts of a passage that memories and summaries cite, however short, and that the person wrote nowhere else. */
function citedOnlyFrom(folder: Journal, letters: string): string[] {
  const cites = [
    ...[...folder.scan(memoryLog)].flatMap((record) => (record.type === 'memory' && record.evidence) || []),
    ...[...folder.scan(summaryLog)].flatMap((record) => record.cites),
  ]
  const parts = new Set(
    cites.map(({ quote }) => lettersOf(quote)).filter((part) => part && part !== letters && letters.includes(part)),
  )
  if (parts.size === 0) return []
  hitsIn(folder, {
    mayHold: (text) => [...parts].some((part) => lettersOf(text).includes(part)),
    erase(text, { own }) {
      const rest = own ? lettersOf(text).replaceAll(letters, ' ') : ''
      for (const part of parts) if (rest.includes(part)) parts.delete(part)
      return text
    },
  })
  return [...parts]
}

/** The record of an erasure. It names the parts that were quoted, unless the person has those words elsewhere too. */
export function describeErasure(folder: Journal, letters: string, only: Day | undefined): Erasure {
  const [quoted, own, spared] = [new Set<string>(), new Set<string>(), new Set<Day>()]
  const finder = quoteFinder(letters, (part, place) => {
    if (part !== letters) (place.own ? own : quoted).add(part)
    else if (only && place.own && place.day && place.day !== only) spared.add(place.day)
  })
  hitsIn(folder, finder)
  for (const part of citedOnlyFrom(folder, letters)) quoted.add(part)
  const salt = randomBytes(16).toString('hex')
  const quotes = [...quoted].filter((part) => ![...own].some((typed) => typed.includes(part)))
  const { today, timestamp } = folder.clock
  return {
    id: `FG-${compactDay(today)}-${salt.slice(0, 8)}`,
    date: today,
    salt,
    passage: markOf(letters, salt),
    quotes: quotes.sort((a, b) => b.length - a.length).map((part) => markOf(part, salt)),
    ...(only && { only, spared: [...spared].sort() }),
    forgotten_at: timestamp,
  }
}

function replaceNote(tx: Transaction, day: Day, path: string, erased: Buffer): void {
  const [before, after] = [parseNote(tx.readFile(path) ?? erased), parseNote(erased)]
  tx.editNote(day, { op: 'replace', latin1: erased.toString('latin1') }, path)
  // A block that etrace wrote is still its own, and must not pass for something that the person typed.
  for (const { key } of after.blocks.filter(isAiBlock)) {
    const [was, is] = [blockText(before, key), blockText(after, key)]
    if (was !== is && writesOf(tx, day, key, was).length > 0) recordBlock(tx, day, key, is)
  }
}

/** The transaction's policy must be `erases`. */
export function eraseEverywhere(tx: Transaction, erasures: Erasure[]): Hit[] {
  const hits = hitsIn(tx, eraserOf(erasures))
  const notesLast = hits.toSorted((a, b) => Number(!!tx.dayOfPath(a.path)) - Number(!!tx.dayOfPath(b.path)))
  for (const { path, erased } of notesLast) {
    if (!erased || DISPOSABLE.some((directory) => path.startsWith(directory))) continue
    const day = tx.dayOfPath(path)
    if (day) replaceNote(tx, day, path, erased)
    else tx.writeFile(path, erased)
  }
  // A chart may show a word cut short.
  redrawCharts(tx, { pad: hits.find(({ path }) => path === 'data/pad.jsonl')?.days ?? [], g: [] })
  return hits
}
