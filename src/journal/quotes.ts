/**
 * Which private sentences a stored text quotes. Any old note may just have been tagged, so the answer takes a look at
 * every note. For texts that are shown again and again, the notes that share words with them are found once. For a
 * minute after each look at all notes, only those are looked at: no other can hold the original of a copy.
 */
import { addDays, type Day } from '../core/days.ts'
import { once } from '../core/once.ts'
import type { Journal } from './journal.ts'
import { privateIndex, privateSentences, readableNote } from './private-index.ts'
import { type DatedText, holdsAll, sourcesOf, UNREAD } from './quote-sources.ts'

/** With fewer months of notes, to look at all of them is as quick. */
const FEWEST_MONTHS = 18
/** A call that shows more texts is no everyday one. */
const MOST_TEXTS = 400
/** Past so many texts, the index knows sooner than the notes which days are open. */
const TEXTS_BEFORE_LISTING = 100
/** To find a text's sources costs several looks, so it waits until the text has cost so many. */
const LOOKS_FIRST = 3
/** Long enough for an agent's run of calls. */
const LOOK_LASTS_MS = 60_000

interface Source {
  day: Day
  /** Each of its files, with its stamp. */
  files: [string, string | null][]
  shared: string[]
  /** Its private sentences; null for a note that is there, and has nothing private. */
  secrets: string | null
}

interface Remembered {
  /** The day, and where the notes lie. */
  scope: string
  /** Of the private sentences that the answers rest on. */
  stamp: string
  /** When every note was last looked at. */
  lookedAt: number
  /** By `keyOf`: the texts whose sources are known, each with its answer. */
  answers: [string, string[]][]
  sources: Source[]
  /** The other texts, each with how often it has cost a look. */
  seen: [string, number][]
}

const keyOf = ({ text, near }: DatedText) => near + text
/** New words mostly go here, so these always count as sources. */
const recentDays = ({ clock }: Journal) => [addDays(clock.today, -1), clock.today]
const filesOf = (whole: Journal, day: Day): Source['files'] =>
  [...new Set([whole.notePath(day), ...whole.noteFiles(day)])].map((path) => [path, whole.stamp(path)])

function secretsOf(whole: Journal, day: Day): Source['secrets'] {
  const note = readableNote(whole, day)
  return note ? (privateSentences(note)?.join() ?? null) : ''
}

/** A source may have changed, as long as it keeps the shared words and has the same private ones. */
function stillHolds(whole: Journal, source: Source): boolean {
  const files = filesOf(whole, source.day)
  if (files.every(([, stamp]) => stamp !== null) && files.join() === source.files.join()) return true
  source.files = files
  const { day, secrets, shared } = source
  return secretsOf(whole, day) === secrets && !shared.includes(UNREAD) && holdsAll(whole, day, shared)
}

const trusting = new WeakSet<Journal>()

/** For work whose result goes only to its caller. What is mailed, pushed or shared rests on a look of its own. */
export function trustingLastLook<J extends Journal>(folder: J): J {
  trusting.add(folder.whole)
  return folder
}

function quoteFinder(whole: Journal) {
  const { today, now } = whole.clock
  const scope = [today, whole.settings.note_path, whole.settings.other_note_paths].join()
  let hasLooked = false
  const index = once(() => {
    hasLooked = true
    return privateIndex(whole)
  })
  const store = (change: (previous?: Remembered) => Remembered | undefined) =>
    whole.memo<Remembered | undefined>('quotes', null, change)
  const remembered = once(() =>
    store((kept) => {
      if (kept?.scope !== scope) return undefined
      return kept.sources.every((source) => stillHolds(whole, source)) ? kept : { ...kept, answers: [], sources: [] }
    }),
  )
  const answers = once(() => {
    const age = now - (remembered()?.lookedAt ?? 0)
    return new Map(age >= 0 && age < LOOK_LASTS_MS ? remembered()?.answers : [])
  })
  const openDays = once(
    () => new Set(remembered()?.sources.flatMap(({ day, secrets }) => (secrets === null ? day : []))),
  )
  const asked = new Map<string, DatedText>()

  function withSources(kept: Remembered, texts: DatedText[]): Remembered {
    const found = sourcesOf(whole, texts)
    for (const day of recentDays(whole)) found.set(day, found.get(day) ?? [])
    for (const { day, shared } of kept.sources) found.set(day, [...new Set([...shared, ...(found.get(day) ?? [])])])
    return {
      ...kept,
      answers: [...kept.answers, ...texts.map((each): [string, string[]] => [keyOf(each), index().quotedIn(each)])],
      sources: [...found].map(([day, shared]) => ({
        day,
        files: filesOf(whole, day),
        shared,
        secrets: secretsOf(whole, day),
      })),
      seen: kept.seen.filter(([key]) => !asked.has(key)),
    }
  }

  return {
    index,
    /** Whether a note is known to be there, with nothing private in it, so that it need not be read. */
    isOpen: (day: Day) =>
      hasLooked && asked.size > TEXTS_BEFORE_LISTING ? index().isOpen(day) : trusting.has(whole) && openDays().has(day),
    quotedIn(text: DatedText): string[] {
      if (asked.size <= MOST_TEXTS) asked.set(keyOf(text), text)
      const answer = hasLooked || !trusting.has(whole) ? undefined : answers().get(keyOf(text))
      return answer ?? index().quotedIn(text)
    },
    remember(): void {
      if (!hasLooked || !trusting.has(whole) || asked.size > MOST_TEXTS || whole.monthStamps().size < FEWEST_MONTHS)
        return
      const [stamp, old] = [index().stamp(), remembered()]
      const isUsable = old?.stamp === stamp && old.answers.length + old.seen.length <= 2 * MOST_TEXTS
      const kept = { ...(isUsable ? old : { scope, stamp, answers: [], sources: [], seen: [] }), lookedAt: now }
      const known = new Set(kept.answers.map(([key]) => key))
      const open = [...asked].filter(([key]) => !known.has(key))
      const seen = new Map(kept.seen)
      for (const [key] of open) seen.set(key, (seen.get(key) ?? 0) + 1)
      const isWorthIt = open.length > 0 && open.every(([key]) => (seen.get(key) ?? 0) >= LOOKS_FIRST)
      store(() =>
        isWorthIt
          ? withSources(
              kept,
              open.map(([, text]) => text),
            )
          : { ...kept, seen: [...seen] },
      )
    },
  }
}

const finders = new WeakMap<Journal, ReturnType<typeof quoteFinder>>()

/** One for all the audiences of a call. */
export function quotesIn(whole: Journal) {
  const finder = finders.get(whole) ?? quoteFinder(whole)
  finders.set(whole, finder)
  return finder
}

/** For a call that writes to these days' notes, any of which may now repeat a text. */
export function lookAgainAfter(whole: Journal, days: Day[]): void {
  if (days.some((day) => !recentDays(whole).includes(day)))
    whole.memo<Remembered | undefined>('quotes', null, (kept) => kept && { ...kept, lookedAt: 0 })
}

/** For the end of a call. */
export const rememberQuotes = (whole: Journal): void => finders.get(whole)?.remember()
