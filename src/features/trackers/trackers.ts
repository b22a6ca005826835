/** Trackers are read from the person's own text and have no log, so an edit in any editor counts. */

import type { Day } from '../../core/days.ts'
import { ascending } from '../../core/order.ts'
import type { Note } from '../../document/note.ts'
import { proseOf, withoutHeadings } from '../../document/prose.ts'
import { frontMatter, journalText, personsPassages } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { writingDays, writingOf } from '../ratings/writing.ts'
import { type Amount, convert, readAmount } from './amounts.ts'

/** `#run` and `#sleep:7.5h` are tags, `@robin` is a person, `weight:: 74.1` and front matter numbers are fields. */
export type TrackerKind = 'tag' | 'person' | 'field'

export interface Tracker {
  /** In lower case, without `#` but with `@`: `run`, `@robin`, `weight`. */
  name: string
  kind: TrackerKind
  value: number | null
  unit: string | null
}

const LETTER = String.raw`\p{L}\p{M}\p{N}_`
const NAME = `[${LETTER}](?:[${LETTER}/-]{0,78}[${LETTER}])?`
/** Chinese and Japanese have no spaces, so a tag may follow their characters directly. */
const NOT_IN_A_WORD = String.raw`(?:(?<![${LETTER}&/\\#@=])|(?<=[\u3040-\u30ff\u3400-\u9fff]))`
const TAG = String.raw`(?=[#＃@])${NOT_IN_A_WORD}(?:[#＃]\[\[([^[\]\n]{1,80})\]\]|([#＃@])(${NAME}))([:：])?`
const FIELD = String.raw`(?<![${LETTER}#＃@:/-])(${NAME})\*{0,2}::[ \t]{0,8}`

/** Unicode classes take milliseconds to build, so each expression is built when it is first used. */
const built = new Map<string, RegExp>()
function regex(source: string): RegExp {
  const expression = built.get(source) ?? new RegExp(source, 'gu')
  built.set(source, expression)
  return expression
}

/** Numbers that apps put into notes, which track nothing. */
const BOOKKEEPING = new Set('id uid title date time day week month year created modified updated heading'.split(' '))

/** The name under which a tracker is known, from any way of typing it. */
export const trackerName = (typed: string): string =>
  typed
    .trim()
    .replace(/^[#＃]/, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s+/g, '-')

/** As the person would type it. */
export const trackerLabel = ({ name, kind }: Pick<Tracker, 'name' | 'kind'>): string =>
  kind === 'tag' ? `#${name}` : name

export const formatAmount = (value: number, unit: string | null): string => `${Number(value.toFixed(2))}${unit ?? ''}`

/** `#run`, `#sleep 7.5h`, `weight 74.1`. */
export const describeTracker = (tracker: Tracker): string =>
  trackerLabel(tracker) + (tracker.value === null ? '' : ` ${formatAmount(tracker.value, tracker.unit)}`)

const tracker = (name: string, kind: TrackerKind, amount?: Amount): Tracker => ({
  name: trackerName(name),
  kind,
  value: amount?.value ?? null,
  unit: amount?.unit ?? null,
})

const isTracker = ({ name, kind }: Tracker) => /\p{L}/u.test(name) && !(kind === 'field' && BOOKKEEPING.has(name))

/** Each mention in a Markdown text with LF line ends, in order, with the offset at which it starts. */
export function mentionsIn(text: string): { at: number; tracker: Tracker }[] {
  if (!/[#＃@]|::/.test(text)) return []
  const prose = withoutHeadings(proseOf(text))
  const amountAfter = ({ index, 0: head }: RegExpExecArray) =>
    readAmount(prose.slice(index + head.length, index + head.length + 60))
  const mentions = [...prose.matchAll(regex(TAG))].map((match) => {
    const [, bracketed, sign, name = bracketed ?? '', colon] = match
    const amount = colon ? amountAfter(match) : undefined
    return { at: match.index, tracker: sign === '@' ? tracker(`@${name}`, 'person') : tracker(name, 'tag', amount) }
  })
  for (const match of prose.includes('::') ? prose.matchAll(regex(FIELD)) : []) {
    const amount = amountAfter(match)
    if (amount) mentions.push({ at: match.index, tracker: tracker(match[1] ?? '', 'field', amount) })
  }
  return mentions.filter((mention) => isTracker(mention.tracker)).sort((a, b) => a.at - b.at)
}

/** Only top-level `key: number` lines and `tags`: a YAML parser would cost more to load than a year of notes to read. */
export function frontMatterMentions(yaml: string): { at: number; tracker: Tracker }[] {
  const entries = [...yaml.matchAll(/^["']?([^\s:#"'-][^:\n"']{0,79})["']?:(?=\s)(.*(?:\n[ \t]*- .*)*)/gm)]
  return entries.flatMap(({ index, 1: key = '', 2: rest = '' }) => {
    const value = rest.replace(/["']/g, '').trim()
    const amount = readAmount(value)
    const found = /^tags?$/i.test(key.trim())
      ? (value.match(regex(NAME)) ?? []).filter((name) => name !== 'null').map((name) => tracker(name, 'tag'))
      : amount && /^(?:\s+#|$)/.test(value.slice(amount.length))
        ? [tracker(key, 'field', amount)]
        : []
    return found.filter(isTracker).map((each) => ({ at: index, tracker: each }))
  })
}

/** One entry a name. A tag's amounts add up, as two `#run:5km` make ten; of a field's, the last one stands. */
function merged(mentions: { tracker: Tracker }[]): Tracker[] {
  const byName = new Map<string, Tracker>()
  for (const { tracker: next } of mentions) {
    const known = byName.get(next.name)
    if (!known || known.value === null) byName.set(next.name, next)
    else if (next.value !== null) {
      const adds = known.kind === 'tag' && next.kind === 'tag'
      const more = convert({ value: next.value, unit: next.unit }, known.unit) ?? 0
      const total = Number((known.value + more).toPrecision(15))
      byName.set(next.name, adds ? { ...known, value: total, unit: known.unit ?? next.unit } : next)
    }
  }
  return [...byName.values()]
}

/** The trackers of a text, such as a line that was just added. */
export const trackersIn = (text: string): Tracker[] => merged(mentionsIn(text.replace(/\r\n?/g, '\n')))

/** Feedback is addressed to the agent, and may name a tag without the person having done the thing. */
const journalPassages = (note: Note) => personsPassages(note).filter((passage) => passage.block !== 'user:feedback')

/** A day's trackers, from its front matter and journal. */
export const trackersOf = (note: Note): Tracker[] =>
  merged([
    ...frontMatterMentions(frontMatter(note) ?? ''),
    ...journalPassages(note).flatMap(({ text }) => mentionsIn(text)),
  ])

/** The days on which the person wrote or tracked something, with the journal's whole text. */
export function* writtenDays(folder: Journal, from?: Day, to?: Day) {
  for (const date of writingDays(folder, from, to)) {
    const note = writingOf(folder, date)
    const day = note && { date, text: journalText(note), trackers: trackersOf(note) }
    if (day && (day.text !== '' || day.trackers.length > 0)) yield day
  }
}

export interface TrackerSeries {
  name: string
  kind: TrackerKind
  /** The unit of most days; other days' amounts are converted to it. */
  unit: string | null
  /** The days that mention it, in order. The amount is null if there was none, or none that converts. */
  days: Map<Day, number | null>
}

function commonestUnit(trackers: Tracker[]): string | null {
  const counts = new Map<string, number>()
  for (const { unit } of trackers) if (unit) counts.set(unit, (counts.get(unit) ?? 0) + 1)
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null
}

/** Each tracker over time, the most used first. */
export function trackerSeries(days: Iterable<{ date: Day; trackers: Tracker[] }>): TrackerSeries[] {
  const byName = new Map<string, Map<Day, Tracker>>()
  for (const { date, trackers } of days) {
    for (const each of trackers) byName.set(each.name, (byName.get(each.name) ?? new Map()).set(date, each))
  }
  const series = [...byName].map(([name, byDay]) => {
    const trackers = [...byDay.values()]
    const unit = commonestUnit(trackers)
    const amountOf = (each: Tracker) => (each.value === null ? null : convert({ ...each, value: each.value }, unit))
    const kind = trackers.find((each) => each.kind !== 'field')?.kind ?? 'field'
    return { name, kind, unit, days: new Map([...byDay].map(([date, each]) => [date, amountOf(each)])) }
  })
  return series.sort((a, b) => b.days.size - a.days.size || ascending(a.name, b.name))
}
