/** The habits and amounts that a person usually notes, learnt from their notes or listed in the settings. */
import { addDays, type Day } from '../../core/days.ts'
import { parseNote } from '../../document/note.ts'
import { CODE } from '../../document/own-template.ts'
import type { Journal } from '../../journal/journal.ts'
import { ownTemplate } from '../../journal/template.ts'
import { entriesOf } from '../review/entries.ts'
import { trackerSettings } from '../trackers/aliases.ts'
import { mentionsIn, mentionsOf } from '../trackers/mentions.ts'
import { type TrackerKind, trackerName } from '../trackers/names.ts'
import type { Series } from '../trackers/series.ts'
import { findSeries, trackedIn } from '../trackers/trackers.ts'
import { formatValue } from '../trackers/wording.ts'

export interface Item {
  name: string
  kind: TrackerKind
  /** A task's words as they were last written. */
  spelling?: string
  unit: string | null
  /** Whether doing it comes with an amount, as a run does. */
  takesAmount: boolean
  /** The latest amount before the day. */
  last?: { value: number; text: string }
  /** What the day's note says of it already. */
  noted?: 'done' | 'not done' | 'amount'
  /** It has only ever been named in private text. */
  isPrivate: boolean
}

const DAYS_BACK = 45
const USUAL_FROM = 3
const NEW_FOR_DAYS = 14
/** One key each, and few enough questions for twenty seconds. */
const MOST = { habits: 9, amounts: 4 }

const typedDays = ({ days }: Series, before: Day) => [...days].filter(([day, { source }]) => day < before && !source)
const timesDone = (series: Series, before: Day) => typedDays(series, before).filter(([, { done }]) => done).length

const isHabit = ({ type, kind, adds_up }: Series) =>
  type === 'done' || type === 'dose' || kind === 'task' || (kind === 'tag' && adds_up)

const LONE_TICK = /^- \[x\] ([#@][^\s:]+)(?::\S+)?(?: #private)?\r?$/gm

/** A tag that is ticked on a line of its own, as a check-in writes a new habit, is one from the first time. */
const tickedLately = (folder: Journal, day: Day): string[] =>
  folder
    .noteDays(addDays(day, -NEW_FOR_DAYS), day)
    .flatMap((date) => [...(folder.note(date)?.bytes.toString() ?? '').matchAll(LONE_TICK)])
    .map(([, name = '']) => name)

/** Every note has the tags that its template comes with, so they are no habits. */
function templatesTags(folder: Journal): string[] {
  const template = (ownTemplate(folder) ?? '').replace(CODE, '').replace(/^.*\[ \].*$|#[^\s:]+:.*/gm, '')
  return mentionsOf(parseNote(Buffer.from(template)))
    .filter(({ kind }) => kind === 'tag')
    .map(({ name }) => name)
}

function spellingOf(folder: Journal, { name, days }: Series): string | undefined {
  const note = folder.note([...days.keys()].at(-1) ?? folder.clock.today)
  const tasks = note?.bytes.toString().match(/(?<=\[.\] )[^#@:\r\n]+$/gm)
  return tasks
    ?.find((text) => mentionsIn(`- [x] ${text}`)[0]?.name === name)
    ?.replace(/ *[✅📅^].*/u, '')
    .trim()
}

export function usualOn(folder: Journal, day: Day) {
  const from = addDays(day, -DAYS_BACK)
  const { series } = trackedIn(folder, from, day)
  const open = trackedIn(folder.seenBy('outside'), from, day).series
  const { checkin, mood_field = 'mood', trackers } = folder.settings

  /** Any name can be asked about. One that is new becomes a tag. */
  function itemNamed(typed: string): Item {
    const known = findSeries(folder, series, typed)
    const name = known?.name ?? trackerName(typed)
    const settings = trackerSettings(trackers).of(name)
    const latest = known && typedDays(known, day).findLast(([, { value, done }]) => done && value !== null)?.[1]
    const [today, type] = [known?.days.get(day), known?.type ?? settings.type ?? (settings.unit ? 'amount' : 'done')]
    const value = type === 'done' ? null : (latest?.value ?? null)
    return {
      name,
      kind: known?.kind ?? (name.startsWith('@') ? 'person' : 'tag'),
      spelling: known?.kind === 'task' ? spellingOf(folder, known) : undefined,
      unit: known?.unit ?? settings.unit ?? null,
      // A task's amount is among its words.
      takesAmount: type !== 'done' && known?.kind !== 'task',
      last: known && value !== null ? { value, text: formatValue(known, value, latest?.second) } : undefined,
      noted: today && (!today.done ? 'not done' : today.value !== null && type !== 'done' ? 'amount' : 'done'),
      isPrivate: known !== undefined && !findSeries(folder, open, name),
    }
  }

  // In a journal's first days, once is all that there can be.
  const needed = Math.min(USUAL_FROM, Math.ceil(entriesOf(folder, from, addDays(day, -1)).length / 2) || 1)
  const ticked = tickedLately(folder, day).map((name) => itemNamed(name).name)
  const listed = [...(checkin.habits ?? []), ...(checkin.amounts ?? [])].map((name) => itemNamed(name).name)
  const others = ['private', 'mood', trackerName(mood_field), ...listed, ...templatesTags(folder)]
  const usual = series
    .filter((each) => !each.hidden && !others.includes(each.name))
    .filter((each) => (each.kind !== 'person' && timesDone(each, day) >= needed) || ticked.includes(each.name))
    .sort(
      (a, b) =>
        Number(ticked.includes(b.name)) - Number(ticked.includes(a.name)) || timesDone(b, day) - timesDone(a, day),
    )
  const learnt = (most: number, habits: boolean) =>
    usual
      .filter((each) => (habits ? isHabit(each) : !isHabit(each) && itemNamed(each.name).last))
      .slice(0, most)
      .map(({ name }) => name)
      // A habit keeps its key from day to day.
      .sort()
  return {
    habits: (checkin.habits ?? learnt(MOST.habits, true)).map(itemNamed),
    amounts: (checkin.amounts ?? learnt(MOST.amounts, false)).map(itemNamed),
    itemNamed,
  }
}

export type Usual = ReturnType<typeof usualOn>
