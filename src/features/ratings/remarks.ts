/** What the person wrote with a mood reading. It is in the log, and counts as their writing of that day. */
import { distance } from 'fastest-levenshtein'
import type { Day } from '../../core/days.ts'
import { shortHash } from '../../core/hash.ts'
import { groupBy } from '../../core/order.ts'
import { inertLines, parseNote, withLf } from '../../document/note.ts'
import { WITHHELD } from '../../document/private.ts'
import { hasPrivateTag, withoutPrivateMarks } from '../../document/private-marks.ts'
import { tagged } from '../../journal/add-line.ts'
import { defineSummary, type Journal } from '../../journal/journal.ts'
import { privateSentences } from '../../journal/private-sentences.ts'
import { byRecording, isReading, type PadPoint, padLog, type Reading, slotOf } from '../mood/pad.ts'
import { hourOfPoint, isClockTime } from '../mood/slots.ts'

/** One word names a feeling. More than that, or a tag, is something written. */
export const MORE_THAN_A_WORD = /\S\s+\S|[#＃@]|[\u3040-\u30ff\u3400-\u9fff]{5}/

export const remarkOf = ({ word = '', note = '' }: Pick<PadPoint, 'word' | 'note'>) =>
  [MORE_THAN_A_WORD.test(word) ? word : '', note.trim()].filter((text) => text && text !== WITHHELD).join(': ')

/** A list item as `note add` writes it, so that a tag or an open fence in one remark does not reach the next. */
export function remarkItem(slot: string, text: string): string {
  const lines = inertLines(withLf(text))
    .replaceAll('<!-- hint:', '&lt;!-- hint:')
    .replace(/\n(?=.)/g, '\n  ')
  return `- ${isClockTime(slot) ? `${slot} ` : ''}${lines}`
}

const COMPARED = 500
const untagged = (remark: string) => withoutPrivateMarks(remark).trim()
const isNear = (a: string, b: string) => distance(a, b) <= Math.max(a.length, b.length) / 3

function corrects(later: string, earlier: string): boolean {
  const [a, b] = [untagged(later), untagged(earlier)]
  return (b !== '' && a.startsWith(b)) || isNear(a.slice(0, COMPARED), b.slice(0, COMPARED))
}

/**
 * A remark outlasts a reading that replaces its own, unless that one corrects it. Taking a reading back removes it.
 * A tag covers the earlier remarks of its slot, which have no other way to get one. So they are judged with nothing withheld.
 */
function readingsRemarked({ whole }: Journal, day: Day): { reading: Reading; isPrivate: boolean }[] {
  const records = whole.records(padLog, day)
  const retracted = new Set(records.map((record) => (isReading(record) ? undefined : record.retracts)))
  const own = records.filter(isReading).filter(({ point, entered_by }) => entered_by === 'person' && remarkOf(point))
  return [...groupBy(own.toSorted(byRecording), slotOf)]
    .sort(([a, [x]], [b, [y]]) => hourOfPoint(x?.point ?? { slot: a }) - hourOfPoint(y?.point ?? { slot: b }))
    .flatMap(([, readings]) => {
      const standing = readings.filter(
        ({ id, point }, at) =>
          !retracted.has(id) &&
          !readings.slice(at + 1).some((later) => corrects(remarkOf(later.point), remarkOf(point))),
      )
      const lastTagged = standing.findLastIndex(({ point }) => hasPrivateTag(remarkOf(point)))
      return standing.map((reading, at) => ({ reading, isPrivate: at <= lastTagged }))
    })
}

/** For each day that has had such a remark, a hash of all that may have changed its remarks since. */
const daysWith = (name: string, test: (remark: string) => boolean) =>
  defineSummary({
    name,
    log: padLog,
    readsProse: true,
    start: (): Record<Day, string> => ({}),
    add(days, record) {
      const { entered_by, point, date } = record
      if (date in days || (entered_by === 'person' && point && test(remarkOf(point))))
        days[date] = shortHash(`${days[date]}${JSON.stringify(record)}`)
    },
  })

export const remarkedDays = daysWith('remarked-days', Boolean)
const taggedDays = daysWith('tagged-days', hasPrivateTag)

/** As list items. */
export function loggedRemarks(folder: Journal, day: Day): string[] {
  if (!(day in folder.summary(remarkedDays))) return []
  return readingsRemarked(folder, day).flatMap(({ reading, isPrivate }) => {
    const remark = isPrivate && folder.audience !== 'owner' ? '' : remarkOf(folder.shown(padLog, reading).point)
    return remark ? remarkItem(slotOf(reading), isPrivate && !hasPrivateTag(remark) ? tagged(remark) : remark) : []
  })
}

/** For each day with remarks, a token that changes with them. Any other day may make one private, or open again. */
export function remarkStamps(folder: Journal, from: Day, to: Day): [Day, string][] {
  const isWanted = ([day]: [Day, string]) => day >= from && day <= to
  const stored = Object.entries(folder.summary(remarkedDays))
  if (folder.audience === 'owner') return stored.filter(isWanted)
  const years = new Set(stored.filter(isWanted).map(([day]) => day.slice(0, 4)))
  return [...groupBy(stored, ([day]) => day.slice(0, 4))]
    .filter(([year]) => years.has(year))
    .flatMap(([year, days]) =>
      folder.memo(`remarks-${year}`, `${folder.privacyStamp()} ${days}`, () =>
        days.map(([day, stamp]): [Day, string] => [day, stamp + shortHash(loggedRemarks(folder, day).join('\n'))]),
      ),
    )
    .filter(isWanted)
}

/** The sentences of the remarks that are tagged, whose copies are withheld like those of a note's. */
export function privateRemarks(whole: Journal): [Day, string[]][] {
  const days = Object.entries(whole.summary(taggedDays))
  if (days.length === 0) return []
  const sentencesOf = (day: Day) =>
    loggedRemarks(whole, day).flatMap((item) => privateSentences(parseNote(Buffer.from(item))) ?? [])
  return whole.memo('private-remarks', `${days}`, () => days.map(([day]) => [day, sentencesOf(day)]))
}
