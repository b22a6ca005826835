/** Apple Health's XML, which runs to gigabytes and so is read as it streams past. */
import { Parser } from 'htmlparser2'
import type { Day } from '../../../core/days.ts'
import { readTime } from '../../../features/imports/dates.ts'
import { excerpt } from '../../../features/imports/entry.ts'
import { withPlainDigits } from '../../../features/trackers/numerals.ts'
import { convert, familyOf, unitNamed } from '../../../features/trackers/units.ts'
import { keepYoungHeapSmall } from '../../../store/process.ts'
import type { Harvest } from '../harvest.ts'
import { type SourceFile, textChunks, Unreadable } from '../source.ts'
import { createStretches, type Source } from './stretches.ts'

type Attributes = Record<string, string | undefined>
export type ShowProgress = (step: { done: number; total: number; label: string }) => void

const ROOT = '<HealthData'
const MB = 2 ** 20
const LONGEST_RECORD = 31 * 86_400

const TRACKERS = new Map([
  ['HKQuantityTypeIdentifierStepCount', 'steps'],
  ['HKQuantityTypeIdentifierRestingHeartRate', 'resting-heart-rate'],
  ['HKQuantityTypeIdentifierBodyMass', 'weight'],
  ['HKCategoryTypeIdentifierSleepAnalysis', 'sleep'],
  ['HKCategoryTypeIdentifierMindfulSession', 'mindful'],
])

/** By its content, since the file's name is in the phone's language. */
export const isAppleHealth = (opening: string): boolean => /<(?:!DOCTYPE )?HealthData\b/.test(opening)

/** Seconds since 1970, or NaN. A phone with a 12-hour clock may write its times that way. */
function secondsOf(text = ''): number {
  const [, date, time = '', hours, minutes] =
    /^((?:19|20)\d\d-\d\d-\d\d)[ T](.+?) ?([+-]\d\d):?(\d\d)$/.exec(withPlainDigits(text)) ?? []
  return Date.parse(`${date}T${/^\d\d:\d\d:\d\d$/.test(time) ? time : readTime(time)}${hours}:${minutes}`) / 1000
}

const numberOf = (text = '') => (/^\d+(?:[.,]\d+)?(?:e[+-]?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : NaN)

/** What the person entered, then a Watch, a phone, and any other. A source's name can be edited, so the device decides. */
function rankOf({ device, sourceName = '' }: Attributes, isManual: boolean): number {
  if (isManual) return 0
  const maker = /model:([^,>]*)/.exec(device ?? '')?.[1] ?? sourceName
  return /\bwatch\d*\b/i.test(maker) ? 1 : /phone/i.test(maker) ? 2 : 3
}

/** From the root element on: iOS 16 wrote a DOCTYPE that is not well formed. */
async function* elementsOf(file: SourceFile): AsyncGenerator<string> {
  let before: string | undefined = ''
  for await (const chunk of textChunks(file)) {
    if (before === undefined) yield chunk.replaceAll('\v', '')
    else {
      const text: string = before + chunk
      const at = text.indexOf(ROOT)
      before = at < 0 ? text.slice(-ROOT.length) : undefined
      if (at >= 0) yield text.slice(at).replaceAll('\v', '')
    }
  }
}

function withProgress(file: SourceFile, progress: ShowProgress): SourceFile {
  async function* stream() {
    let bytes = 0
    for await (const chunk of file.stream()) {
      const [before, done] = [Math.floor(bytes / MB), Math.floor((bytes + chunk.length) / MB)]
      if (done > before) progress({ done, total: Math.ceil(file.size / MB), label: `MB of ${file.label}` })
      bytes += chunk.length
      yield chunk
    }
  }
  return { ...file, stream }
}

/** Hands over each element that stands directly under the root: a record inside a correlation is a repeat. */
async function readElements(file: SourceFile, take: (tag: string, attributes: Attributes, isManual: boolean) => void) {
  let [depth, isManual, isWhole] = [0, false, false]
  let element: Attributes = {}
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        depth += 1
        if (depth === 2) [element, isManual] = [attributes, false]
        else if (depth === 3 && tag === 'MetadataEntry' && attributes.key === 'HKWasUserEntered')
          isManual = attributes.value === '1'
      },
      onclosetag(tag, isImplied) {
        // An element that was never closed has taken in all that follows it.
        if (depth === 2 && isImplied && parser.endIndex - parser.startIndex < '</HealthData> '.length)
          throw new Unreadable(`its XML is broken: a ${tag} is never closed; export it again`)
        if (depth === 2) take(tag, element, isManual)
        if (depth === 1) isWhole = !isImplied
        depth -= 1
      },
    },
    { xmlMode: true },
  )
  for await (const text of elementsOf(file)) parser.write(text)
  // Records are sorted by type and source, so a part of the file gives totals that are too low.
  if (!isWhole) throw new Unreadable('its XML is cut short; export it again')
}

export async function readAppleHealth(file: SourceFile, harvest: Harvest, progress: ShowProgress): Promise<void> {
  keepYoungHeapSmall()
  const { measured, options } = harvest
  const stretches = new Map(['steps', 'sleep', 'mindful', 'workout'].map((name) => [name, createStretches()]))
  const latest = new Map<string, { date: Day; name: string; start: number; value: number; unit: string }>()
  const sources = new Map<string, Source>()
  /** A total that lacks one of its parts would be too low. */
  const incomplete = new Set<string>()
  let exportedAt: number | undefined

  // Every zone's offset is a whole number of quarter hours.
  let known = { quarter: NaN, date: '' }
  function dayAt(seconds: number): Day {
    const quarter = Math.floor(seconds / 900)
    if (quarter !== known.quarter) known = { quarter, date: options.clock.localAt(seconds * 1000).date }
    return known.date
  }

  function report(name: string, seconds: number, text: string | undefined, reason: string): void {
    const date = Number.isNaN(seconds) ? null : dayAt(seconds)
    incomplete.add(`${date} ${name}`)
    measured.report({ path: file.label, date, line: null, text: `${name}: ${excerpt(text ?? '')}`, reason })
  }

  function sourceOf(attributes: Attributes, isManual: boolean): Source {
    const source = { name: attributes.sourceName ?? '', rank: rankOf(attributes, isManual) }
    const key = `${source.rank} ${source.name}`
    if (!sources.has(key)) sources.set(key, source)
    return sources.get(key) ?? source
  }

  function takeLevel(name: string, start: number, { value: text, unit: typed = '' }: Attributes): void {
    const [value, unit, date] = [numberOf(text), name === 'weight' ? unitNamed(typed) : 'bpm', dayAt(start)]
    const key = `${date} ${name}`
    if (Number.isNaN(value)) report(name, start, text, 'it is not a number')
    else if (name === 'weight' ? familyOf(unit) !== 'mass' : typed !== 'count/min')
      report(name, start, `${text} ${typed}`, 'its unit is not known')
    else if (start >= (latest.get(key)?.start ?? start))
      latest.set(key, { date, name, start, ...(unit === 'g' ? { value: value / 1000, unit: 'kg' } : { value, unit }) })
  }

  function amountOf(name: string, { value, duration, durationUnit = 'min' }: Attributes, seconds: number): number {
    if (name === 'steps') return numberOf(value)
    if (name !== 'workout' || duration === undefined) return seconds / 60
    return convert(numberOf(duration), unitNamed(durationUnit), 'min') ?? NaN
  }

  await readElements(withProgress(file, progress), (tag, attributes, isManual) => {
    if (tag === 'ExportDate') exportedAt = secondsOf(attributes.value) * 1000 || undefined
    const name = tag === 'Workout' ? 'workout' : tag === 'Record' && TRACKERS.get(attributes.type ?? '')
    if (!name || (name === 'sleep' && !attributes.value?.startsWith('HKCategoryValueSleepAnalysisAsleep'))) return
    const [start, end] = [secondsOf(attributes.startDate), secondsOf(attributes.endDate ?? attributes.startDate)]
    const [list, counted] = [stretches.get(name), name === 'sleep' ? end || start : start || end]
    if (!(end >= start && end - start <= LONGEST_RECORD))
      return report(
        name,
        counted,
        Number.isNaN(start) ? attributes.startDate : attributes.endDate,
        'its times cannot be read',
      )
    if (!list) return takeLevel(name, start, attributes)
    const amount = amountOf(name, attributes, end - start)
    if (Number.isNaN(amount)) report(name, counted, attributes.value ?? attributes.duration, 'it is not a number')
    else list.add(sourceOf(attributes, isManual), { start, end, amount })
  })

  const { measure } = measured.open('apple-health', file.label, { exportedAt, isComplete: true })
  for (const { date, name, value, unit } of latest.values()) measure(date, name, value, unit)
  for (const [name, list] of stretches)
    for (const [date, total] of name === 'sleep' ? list.nights(dayAt) : list.totals(dayAt))
      if (!incomplete.has(`${date} ${name}`)) measure(date, name, total, name === 'steps' ? null : 'min')
}
