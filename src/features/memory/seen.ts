/** A period's passages as short hashes, which tell a summary what has become of the words that it was made from. */
import { type Day, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { ascending } from '../../core/order.ts'
import { documentOf } from '../../document/document.ts'
import { scalarsOf } from '../../document/front-matter.ts'
import type { Note } from '../../document/note.ts'
import { WITHHELD } from '../../document/private.ts'
import { withoutPrivateMarks } from '../../document/private-marks.ts'
import { privateParagraphs, withoutPrivate } from '../../document/public-note.ts'
import { wordingOf } from '../../document/wording.ts'
import type { Journal } from '../../journal/journal.ts'
import { forgottenLog } from '../forget/log.ts'
import { writingDigests } from '../ratings/writing.ts'
import { isBookkeeping, trackerName } from '../trackers/names.ts'

/** Of one day, with a space between two hashes. */
export interface Passages {
  open: string
  /** Without their tags, so that a passage keeps its hash when it gets one. */
  hidden: string
}

/** A linter sorts the front matter, and adds titles and dates to it. */
const fieldsIn = (yaml: string) =>
  (yaml ? scalarsOf(yaml) : [])
    .flatMap(({ path, text }) => (text && !isBookkeeping(trackerName(path[0] ?? '')) ? `${path}: ${text}` : []))
    .sort()
    .join('\n')

/** A line that is moved gets another time. */
const hashesOf = (texts: string[]) =>
  texts
    .map((text) => wordingOf(text).replace(/^\d\d:\d\d /, ''))
    .flatMap((words) => (words ? sha256(words).slice(0, 6) : []))
    .join(' ')
const listed = (hashes = '') => hashes.split(' ').filter(Boolean)

function passagesIn(given: Note): Passages {
  const { note, whole } = withoutPrivate(given)
  const hidden = privateParagraphs(given).map(withoutPrivateMarks)
  if (whole) return { open: '', hidden: hashesOf([fieldsIn(documentOf(given).yaml ?? ''), ...hidden]) }
  const { yaml = '', paragraphs } = documentOf(note)
  const open = [fieldsIn(yaml), ...paragraphs.map(({ text }) => text)].map((text) => text.replaceAll(WITHHELD, ''))
  return { open: hashesOf(open), hidden: hashesOf(hidden) }
}

export const passagesBetween = (folder: Journal, from: Day, to: Day): [Day, Passages][] =>
  [...writingDigests(folder, { name: 'seen', digest: passagesIn }, from, to)].flat().sort(([a], [b]) => ascending(a, b))

export const hiddenBetween = ({ whole }: Journal, from: Day, to: Day): string[] =>
  passagesBetween(whole, from, to).flatMap(([, { hidden }]) => listed(hidden))

export const goneFrom = (before: string, now: Passages | undefined): string[] =>
  listed(before).filter((hash) => !now?.open.includes(hash))

export const erasuresIn = (folder: Journal): number => [...folder.scan(forgottenLog)].length

interface Writing {
  from: Day
  to: Day
  hidden?: string
  erasures?: number
}

/**
 * Whether passages that are `gone` since a writing may have been made private or erased, and not just edited or deleted.
 * One that was reworded as it was tagged has another hash, so any new private text in the period counts.
 */
export function mayBeSecret(
  folder: Journal,
  gone: string[],
  { from, to, hidden = '', erasures = 0 }: Writing,
): boolean {
  const openIn = (journal: Journal) => passagesBetween(journal, from, to).flatMap(([, { open }]) => listed(open))
  const [shown, written] = [new Set(openIn(folder)), new Set(openIn(folder.whole))]
  return (
    gone.some((hash) => written.has(hash) && !shown.has(hash)) ||
    hiddenBetween(folder, from, to).some((hash) => !hidden.includes(hash)) ||
    erasuresIn(folder) > erasures ||
    hiddenBetween(folder, FIRST_DAY, LAST_DAY).some((hash) => gone.includes(hash))
  )
}
