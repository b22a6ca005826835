/** The mood that a person keeps in a field of their notes. It is read live and has no log, so any edit counts. */

import type { Day } from '../../core/days.ts'
import { escapeRegex } from '../../core/escape.ts'
import { documentOf } from '../../document/document.ts'
import { scalarsOf } from '../../document/front-matter.ts'
import { blankSpans, markdownOf } from '../../document/markdown.ts'
import type { Note } from '../../document/note.ts'
import { withoutDefault } from '../../document/own-template.ts'
import { withoutPrivate } from '../../document/public-note.ts'
import { noteDigests } from '../../journal/digests.ts'
import type { Journal } from '../../journal/journal.ts'
import { type MoodRange, pleasureOf, rangeFor, rangeOf } from '../../journal/mood-scale.ts'
import { ownTemplate } from '../../journal/template.ts'
import { levelsOfWord } from './own-words.ts'

export interface TypedMood {
  text: string
  /** Of the line that it is on. */
  time?: string
}

const LONGEST = 40
const keyOf = (name: string) =>
  name
    .trim()
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '-')
const sourceOf = (field: string) => escapeRegex(field.trim()).replace(/[\s_-]+/g, '[ _-]+')

function inFrontMatter(yaml: string, field: string): TypedMood[] {
  // A plain line needs no parser, and nearly every note has one.
  const plain = new RegExp(`^${sourceOf(field)}: +([^\\s"'[{&*|>#!]+) *$`, 'im').exec(yaml)?.[1]
  const texts = plain
    ? [plain]
    : scalarsOf(yaml).flatMap(({ path, text }) => (keyOf(path.join('.')) === keyOf(field) ? text : []))
  return texts.filter((text) => !/^(null|~)$/.test(text)).map((text) => ({ text }))
}

/** `mood:: 4`, `[mood:: 4]`, `#mood:4`, or `Mood: 4` at the start of a line. */
function inProse(text: string, field: string): TypedMood[] {
  const [name, bold] = [sourceOf(field), '[*_]{0,2}']
  const opening = String.raw`^[ \t>]*(?:[-*+] +)?(?:\d\d:\d\d +)?`
  const value = String.raw`${bold}[ \t]*([^\n\])#@;|]*)`
  const pattern = new RegExp(
    String.raw`(?:${opening}${bold}${name}${bold}(?:::?|：)|(?<![^\s[(])${bold}${name}${bold}::)${value}|(?<!\S)#${name}:(\S+)`,
    'gim',
  )
  if (!pattern.test(text)) return []
  const hidden = markdownOf(text).spans.filter(({ kind }) => kind !== 'label')
  pattern.lastIndex = 0
  return [...blankSpans(text, hidden).matchAll(pattern)].map(({ 1: inField, 2: inTag, index }) => {
    const line = text.slice(text.lastIndexOf('\n', index) + 1)
    const time = /^[ \t]*(?:[-*+] +)?((?:0[5-9]|1\d|2[0-3]):[0-5]\d) /.exec(line)?.[1]
    return { text: (inField ?? inTag ?? '').replace(/\s+\S+::.*|[*_,. ]+$/g, ''), time }
  })
}

/** What a note's field holds, as typed. An empty one is missing. */
export function typedMoods(note: Note, field: string): TypedMood[] {
  const mention = new RegExp(sourceOf(field.split('.').at(-1) ?? field), 'i')
  if (!mention.test(note.bytes.toString())) return []
  const { yaml, passages } = documentOf(note)
  return [
    ...(yaml && mention.test(yaml) ? inFrontMatter(yaml, field) : []),
    ...passages.flatMap(({ block, text }) => (block === 'user:journal' ? inProse(text, field) : [])),
  ].flatMap(({ text, time }) => (/^[\s?–—-]*$/.test(text) ? [] : { text: text.trim().slice(0, LONGEST), time }))
}

/** A number, perhaps out of something, perhaps with a word after it, but with no second number. */
const NUMBER = /^([-+]?\d{1,4}(?:[.,]\d{1,3})?)(?: ?(?:\/|out of) ?(\d{1,3}))?(?:[\s,(]\D*)?$/

export function numberIn(text: string): { value: number; outOf?: number } | undefined {
  const [, value, outOf] = NUMBER.exec(text.normalize('NFKC').replace('−', '-')) ?? []
  return value ? { value: Number(value.replace(',', '.')), outOf: outOf ? Number(outOf) : undefined } : undefined
}

function levelsIn(folder: Journal, text: string, range: MoodRange | undefined) {
  const number = numberIn(text)
  if (number) {
    const scale = number.outOf ? rangeFor(number.outOf, range) : range
    const P = scale && pleasureOf(number.value, scale)
    return P === undefined ? undefined : { P }
  }
  const levels = levelsOfWord(text, folder.preset.pad, folder.settings)
  return levels && { ...levels, word: text }
}

const unreadSoFar = new WeakMap<Journal, Set<string>>()

/** Once for each cause, since years of notes may share it. */
function warnOnce(folder: Journal, day: Day, cause: string): void {
  const causes = unreadSoFar.get(folder) ?? new Set()
  if (!causes.has(cause)) folder.warn(`${folder.notePath(day)}: ${folder.settings.mood_field} ${cause}`)
  unreadSoFar.set(folder, causes.add(cause))
}

/** The value is left out, as it may be private. */
function warnOfUnread(folder: Journal, day: Day, text: string): void {
  const { mood_scale } = folder.settings
  const cause = !numberIn(text)
    ? 'is not one number, face or known word'
    : mood_scale
      ? `is outside mood_scale, ${mood_scale}`
      : 'is a number, and mood_scale is not set: run "etrace config set mood_scale 1-10" with your lowest and highest value'
  warnOnce(folder, day, `is left out, as in any note where it ${cause}`)
}

/** Where a note gives no time. An import puts such a mood there too. */
const untimed = (count: number) => `12:${String(Math.min(count, 59)).padStart(2, '0')}`

/** It has the form of a stored reading. */
export interface NoteReading {
  id: string
  date: Day
  point: { date: Day; slot: string; P: number; word?: string; provenance: 'self_report'; source: string }
  recorded_at: string
  entered_by: 'note'
  isPrivate: boolean
}

export function noteReadings(folder: Journal, from: Day, to: Day): NoteReading[] {
  const { mood_field: field, mood_scale } = folder.settings
  if (!field || from > to) return []
  const range = mood_scale ? rangeOf(mood_scale) : undefined
  const preset = withoutDefault(ownTemplate(folder) ?? '', field).value
  const lowest = (range && pleasureOf(range[0], range)) ?? 1
  const digest = (note: Note) => {
    const moods = typedMoods(note, field)
    const shown = moods.length > 0 ? withoutPrivate(note).note : note
    const open = shown === note ? moods : typedMoods(shown, field)
    return moods.map((mood) => ({
      ...mood,
      isPrivate: !open.some(({ text, time }) => text === mood.text && time === mood.time),
    }))
  }
  const name = `mood-${Buffer.from(field).toString('hex').slice(0, 120)}`
  return [...noteDigests(folder, { name, monthly: true, digest }, from, to)].flat().flatMap(([date, moods]) =>
    moods.flatMap(({ text, time, isPrivate }, at): NoteReading | [] => {
      const levels = levelsIn(folder, text, range)
      // Off the scale or at its foot, a preset means "not filled in". To leave out any other would bend the means.
      if (text === preset && !(levels && levels.P > lowest)) {
        if (levels) warnOnce(folder, date, "is left out, as in any note where it still has the template's value")
        return []
      }
      if (!levels) warnOfUnread(folder, date, text)
      const slot = time ?? untimed(at)
      const source = `the note's ${field} field${time ? '' : ', which gives no time of day'}`
      const point = levels && { date, slot, ...levels, provenance: 'self_report' as const, source }
      const id = `NOTE-${date.replaceAll('-', '')}-${at + 1}`
      return point ? { id, date, point, recorded_at: `${date}T${slot}:00Z`, entered_by: 'note', isPrivate } : []
    }),
  )
}

/** The months in which a note may hold a mood. */
export const noteMonths = (folder: Journal): string[] =>
  folder.settings.mood_field ? [...new Set(folder.noteDays().map((day) => day.slice(0, 7)))] : []
