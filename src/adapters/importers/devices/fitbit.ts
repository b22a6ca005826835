/** Fitbit's JSON files. Each spans about a month and may repeat its neighbour's edge, so they are read together. */
import { posix } from 'node:path'
import type { Day } from '../../../core/days.ts'
import { dayFrom } from '../../../features/imports/dates.ts'
import { excerpt } from '../../../features/imports/entry.ts'
import { type Fields, fieldsIn, textIn } from '../fields.ts'
import type { Harvest } from '../harvest.ts'
import { type SourceFile, textOf, Unreadable } from '../source.ts'

type Kind = 'steps' | 'sleep' | 'resting-heart-rate' | 'weight'

const MINUTE_MS = 60_000
const MINUTES_A_DAY = 1440

/** Steps have the same shape as calories and distance, so only their file's name tells them. */
export function fitbitKind(file: SourceFile, opening: string): Kind | undefined {
  const name = posix.basename(file.path).toLowerCase()
  if (!/^\s*\[/.test(opening)) return undefined
  if (/^steps\b/.test(name)) return 'steps'
  if (/^resting_heart_rate\b/.test(name)) return 'resting-heart-rate'
  if (/^weight-\d/.test(name)) return 'weight'
  return /^sleep-\d/.test(name) || opening.includes('"dateOfSleep"') ? 'sleep' : undefined
}

/** `12/30/18 23:59:00` has the month first in every country. */
function momentOf(value: unknown): { date?: Day; time: string } {
  const text = textIn(value)
  const [, month, day, year] = /^(\d\d?)\/(\d\d?)\/(\d{4}|\d\d)\b/.exec(text) ?? []
  const date = year ? dayFrom(year, month, day) : dayFrom(text.slice(0, 4), text.slice(5, 7), text.slice(8, 10))
  return { date, time: /[ T](\d\d:\d\d):\d\d(?:\.\d+)?Z?$/.exec(text)?.[1] ?? '' }
}

const numberIn = (value: unknown) => (/^\d+(?:\.\d+)?$/.test(String(value)) ? Number(value) : undefined)

/** The file names no unit. In kilograms, weight over BMI is a height squared; in pounds it is 2.2 times that. */
function weightUnit(weight: number, bmi: unknown): string | undefined {
  const ratio = weight / Number(bmi)
  return ratio > 2 && ratio < 4 ? 'kg' : ratio > 4.7 && ratio < 11 ? 'lb' : undefined
}

function writtenIn(item: Fields, kind: Kind): [when: unknown, value: unknown] {
  if (kind === 'sleep') return [item.dateOfSleep, item.minutesAsleep]
  if (kind === 'weight') return [`${textIn(item.date)} ${textIn(item.time)}`, item.weight]
  return [item.dateTime, kind === 'steps' ? item.value : fieldsIn(item.value).value]
}

async function itemsOf(file: SourceFile): Promise<Fields[]> {
  const text = await textOf(file)
  try {
    return (JSON.parse(text) as unknown[]).map(fieldsIn)
  } catch {
    throw new Unreadable('its JSON is broken or cut short; export it again')
  }
}

export function fitbitReader({ measured, options: { clock } }: Harvest) {
  /** By day in UTC, then by minute. */
  const steps = new Map<number, Uint32Array>()
  const sleeps = new Map<string, { date: Day; minutes: number }>()
  const pulses = new Map<Day, number>()
  const weights = new Map<Day, { time: string; value: number; unit: string }>()
  const incomplete = new Set<string>()
  let label: string | undefined

  async function read(file: SourceFile, kind: Kind): Promise<void> {
    label = label === undefined ? file.label : posix.dirname(file.label)
    function report(date: Day | undefined, value: unknown, reason: string): void {
      incomplete.add(`${date} ${kind}`)
      const text = `${kind}: ${excerpt(String(value))}`
      measured.report({ path: file.label, date: date ?? null, line: null, text, reason })
    }
    for (const item of await itemsOf(file)) {
      const [when, written] = writtenIn(item, kind)
      const [{ date, time }, value] = [momentOf(when), numberIn(written)]
      // The times of steps are in UTC, though nothing says so.
      const minute = kind === 'steps' ? Date.parse(`${date}T${time}Z`) / MINUTE_MS : 0
      if (!date || Number.isNaN(minute)) report(undefined, when, 'its date cannot be read')
      else if (value === undefined)
        report(kind === 'steps' ? clock.localAt(minute * MINUTE_MS).date : date, written, 'it is not a number')
      else if (kind === 'steps') {
        const day = Math.floor(minute / MINUTES_A_DAY)
        const minutes = steps.get(day) ?? new Uint32Array(MINUTES_A_DAY)
        minutes[minute - day * MINUTES_A_DAY] = value
        steps.set(day, minutes)
      } else if (kind === 'sleep') {
        // An id too long for a number has lost its last digits.
        const id = Number.isSafeInteger(Number(item.logId)) ? item.logId : `${item.logId} ${date} ${item.startTime}`
        sleeps.set(String(id), { date, minutes: value })
      } else if (kind === 'weight') {
        const unit = weightUnit(value, item.bmi)
        if (!unit) report(date, written, 'it may be kg or lb, and its BMI does not tell')
        else if (time >= (weights.get(date)?.time ?? '')) weights.set(date, { time, value, unit })
      } else if (value > 0) pulses.set(date, value)
    }
  }

  function finish(): void {
    if (label === undefined) return
    const totals = { steps: new Map<Day, number>(), sleep: new Map<Day, number>() }
    const add = (sums: Map<Day, number>, date: Day, value: number) => sums.set(date, (sums.get(date) ?? 0) + value)
    // A day of nothing but zeros is a day when the tracker was not worn.
    for (const [day, minutes] of steps)
      for (const [at, count] of minutes.entries())
        if (count > 0) add(totals.steps, clock.localAt((day * MINUTES_A_DAY + at) * MINUTE_MS).date, count)
    for (const { date, minutes } of sleeps.values()) if (minutes > 0) add(totals.sleep, date, minutes)
    const { measure } = measured.open('fitbit', label)
    for (const [name, sums] of Object.entries(totals))
      for (const [date, total] of sums)
        if (!incomplete.has(`${date} ${name}`)) measure(date, name, total, name === 'sleep' ? 'min' : null)
    for (const [date, value] of pulses) measure(date, 'resting-heart-rate', value, 'bpm')
    for (const [date, { value, unit }] of weights) measure(date, 'weight', value, unit)
  }

  return { read, finish }
}
