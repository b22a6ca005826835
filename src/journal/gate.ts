/**
 * The one gate for private text: a journal that is already without what its audience may not see. Every member is
 * listed, so that a new way to read the folder does not compile until it is decided here.
 */

import type { Day } from '../core/days.ts'
import { EtraceError } from '../core/errors.ts'
import { once } from '../core/once.ts'
import { isAiBlock, type Note, parseNote } from '../document/note.ts'
import { WITHHELD } from '../document/private.ts'
import { withoutPrivate } from '../document/public-note.ts'
import type { Journal, Log, StoredRecord, Summary, Transaction } from './journal.ts'
import type { Elsewhere } from './private-index.ts'
import { settle, withProse } from './prose.ts'
import { withholding } from './withholding.ts'

/** Logs and text that was set aside: words that no note can vouch for. */
const UNFILTERED = /^(?:data\/.*\.jsonl|recovered\/.*)$/

export interface GateOptions {
  audience: 'agent' | 'outside'
  /** Notes from further back are withheld whole. */
  mostDaysOld?: number
  /** Filters the questions block, whose lines repeat stored records. */
  questions(shown: Journal, text: string): string
  /** Tells which texts would give a care flag away. */
  flagTest(whole: Journal): ((text: string) => boolean) | undefined
  privateRemarks: Elsewhere
}

/**
 * A note as it goes outside, with no sign that its day was flagged. The care block goes whole, and of the AI's other
 * blocks each line that `reveals` the flag. The person's words stay.
 */
function withoutFlag(note: Note, reveals: ((text: string) => boolean) | undefined): Note {
  if (!reveals && !note.blocks.some(({ key }) => key === 'ai:care')) return note
  const parts = note.blocks.flatMap((block, at) => {
    const start = at === 0 ? 0 : block.start
    if (block.key === 'ai:care') return []
    if (!reveals || !isAiBlock(block)) return note.bytes.subarray(start, block.end)
    const text = note.bytes.toString('utf8', block.contentStart, block.end)
    const kept = text.replace(/[^\r\n]+/g, (line) => (reveals(line) ? WITHHELD : line))
    return [note.bytes.subarray(start, block.contentStart), Buffer.from(kept)]
  })
  const bytes = Buffer.concat(parts)
  return bytes.equals(note.bytes) ? note : { ...note, ...parseNote(bytes) }
}

export function gate(whole: Transaction, options: GateOptions): Transaction {
  const { audience } = options
  const rules = withholding(whole, options.mostDaysOld, options.privateRemarks)
  const notes = new WeakMap<Note, Note>()
  const passagesWithheld = new Map<Day, number>()
  const daysWithheld = new Set<string>()
  let isInQuestions = false
  let narrower: Transaction | undefined

  let flags: { tells?: (text: string) => boolean } | undefined
  const tellsOfFlag = () => {
    flags ??= { tells: audience === 'outside' ? options.flagTest(whole) : undefined }
    return flags.tells
  }
  const shownText = (text: string, days: Day[]) => (tellsOfFlag()?.(text) ? WITHHELD : rules.text(text, days))
  const unflagged = (note: Note) => (audience === 'outside' ? withoutFlag(note, tellsOfFlag()) : note)

  const isVisible = <R extends StoredRecord>(log: Log<R>, record: R) =>
    log.visibleTo?.(record, audience, whole.settings) ?? true

  const admits = <R extends StoredRecord>(log: Log<R>, record: R) =>
    isVisible(log, record) && !(audience === 'outside' && log.measuresDay && rules.isPrivateDay(log.dayOf(record)))

  const shown = <R extends StoredRecord, T extends R>(log: Log<R>, record: T): T =>
    withProse(record, log.prose, (text) => {
      const source = log.copiedFrom?.(record)
      const open = shownText(text, log.quotes?.(record, journal) ?? [log.dayOf(record)])
      const seen = (source && rules.isLost(source)) || log.withholds?.(record, text, journal) ? WITHHELD : open
      if (seen !== text) daysWithheld.add(log.name + log.dayOf(record))
      return seen
    })

  /** A record that the block lists may be judged by a note, of which the person's own words are then enough. */
  function questions(text: string): string {
    isInQuestions = true
    try {
      return options.questions(journal, text)
    } finally {
      isInQuestions = false
    }
  }

  function shownNote(day: Day, note: Note | undefined): Note | undefined {
    if (!note) return undefined
    if (isInQuestions) return rules.ownWords(day, note)
    const seen = notes.get(note) ?? rules.note(day, note, questions)
    notes.set(note, seen)
    if (seen !== note) passagesWithheld.set(day, withoutPrivate(note).withheld || 1)
    // A flag is not counted among the passages, since the count would tell of it.
    return unflagged(seen)
  }

  function summary<R extends StoredRecord, S>(given: Summary<R, S>): S {
    const { log, name, readsProse } = given
    if (!log.visibleTo && (readsProse || log.prose.length === 0)) return whole.summary(given)
    const fed = (record: R) => (readsProse ? record : withProse(record, log.prose, () => WITHHELD))
    return whole.summary({
      ...given,
      name: `${name}-${audience}`,
      add: (state, record) => isVisible(log, record) && given.add(state, fed(record)),
    })
  }

  function refuseWriteBack(path: string): void {
    const day = whole.dayOfPath(path)
    if (day && passagesWithheld.has(day)) throw new EtraceError('internal', `${path} was read without its private text`)
  }

  const ownName = (memo: string) => `${audience}${options.mostDaysOld ?? ''}-${memo}`

  const journal: Transaction = {
    root: whole.root,
    settings: whole.settings,
    preset: whole.preset,
    clock: whole.clock,
    caller: whole.caller,
    audience,
    whole,
    get idSuffix() {
      return whole.idSuffix
    },
    seenBy(other) {
      if (other !== 'outside' || audience === other) return journal
      narrower ??= gate(whole, { ...options, audience: other })
      return narrower
    },
    shown,
    shownText,
    shownNote,
    privacyStamp: once(rules.stamp),
    absenceStamp: once(rules.absenceStamp),
    withheld: () => [...passagesWithheld.values()].reduce((sum, count) => sum + count, narrower?.withheld() ?? 0),

    records: (log, from, to) =>
      whole
        .records(log, from, to)
        .filter((record) => admits(log, record))
        .map((record) => shown(log, record)),
    *scan(log) {
      for (const record of whole.scan(log)) if (admits(log, record)) yield shown(log, record)
    },
    months: whole.months,
    recordsStamp: whole.recordsStamp,
    summary,
    badLines: whole.badLines,

    notePath: whole.notePath,
    dayOfPath: whole.dayOfPath,
    noteDays: whole.noteDays,
    noteFiles: whole.noteFiles,
    monthStamps(from, to) {
      const stamps = whole.monthStamps(from, to)
      for (const [month, stamp] of stamps)
        if (stamp && rules.isTooOld(`${month}-01`)) stamps.set(month, `${stamp} before ${rules.firstDayAsOf(month)}`)
      return stamps
    },
    placeOf: whole.placeOf,
    isEvicted: whole.isEvicted,
    noteStamp(day) {
      const stamp = whole.noteStamp(day)
      return stamp && stamp !== 'absent' && rules.isTooOld(day) ? `${stamp} too old` : stamp
    },
    note: (day) => shownNote(day, whole.note(day)),
    readNote: (day) => shownNote(day, whole.readNote(day)),
    ownWords(day, isShown) {
      const note = whole.ownWords(day, isShown)
      if (note && isShown && (rules.isTooOld(day) || withoutPrivate(note).note !== note))
        passagesWithheld.set(day, withoutPrivate(note).withheld || 1)
      return note && unflagged(rules.ownWords(day, note))
    },

    readFile(path) {
      const day = whole.dayOfPath(path)
      if (day)
        return journal.readNote(day) === whole.readNote(day) ? whole.readFile(path) : journal.readNote(day)?.bytes
      if (!UNFILTERED.test(path)) return whole.readFile(path)
      throw new EtraceError('internal', `${path} is not filtered, so it can only be read from the whole journal`)
    },
    listFiles: whole.listFiles,
    stamp: whole.stamp,
    absolute: whole.absolute,
    memo: (name, key, compute) => whole.memo(ownName(name), key, compute),
    memoBytes: (name, key, compute) => whole.memoBytes(ownName(name), key, compute),
    warn: whole.warn,

    append(log, record) {
      const refuse = (text: string) => {
        if (text !== WITHHELD || !daysWithheld.has(log.name + log.dayOf(record))) return text
        throw new EtraceError('invalid_input', `input: "${WITHHELD}" stands for private text, and cannot be stored`)
      }
      settle(withProse(record, log.prose, refuse))
      whole.append(log, record)
    },
    editNote(day, edit, path) {
      if (edit.op === 'replace') refuseWriteBack(path ?? whole.notePath(day))
      whole.editNote(day, edit, path)
    },
    writeFile(path, content) {
      refuseWriteBack(path)
      whole.writeFile(path, content)
    },
    adoptFile: whole.adoptFile,
    removeFile: whole.removeFile,
  }
  return journal
}
