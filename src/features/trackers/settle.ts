/** Gives each written value its one number in the tracker's unit, or the reason why it has none. */
import { picked } from '../../core/order.ts'
import type { TrackerSettings } from '../../journal/settings.ts'
import { centreOf, near } from './clock-times.ts'
import {
  namesBedtime,
  namesMeasurement,
  namesPressure,
  namesRace,
  namesSleep,
  namesTemperature,
  namesTimeOfDay,
} from './names.ts'
import { factor, isUnitless, median, PLAUSIBLE, type Scale } from './scale.ts'
import { convert, familyOf, isLarge, tidy } from './units.ts'
import type { Meaning, Value } from './values.ts'

export interface Doubt {
  reason: string
  /** The flags of `track set` that would settle it. Without them, the text has to change. */
  flags?: string
}

/** A short `#run:25:30` is minutes and seconds, and `bedtime:: 23.30` is a time, so they are taken that way from the start. */
export function readerFor(name: string, { type, unit }: TrackerSettings): (value: Value) => Value {
  const isClock = type ? type === 'clock' : namesBedtime(name) || (namesTimeOfDay(name) && /wake|woke|alarm/.test(name))
  if (unit === undefined ? namesTemperature(name) : /^[°℃℉]/.test(unit)) return inDegrees
  return (value) => asNamed(name, value, isClock)
}

/** Few keyboards have the sign of `37.2°C`. Elsewhere `2c` may be cups. */
function inDegrees(value: Value): Value {
  const letter = value.meanings[0]?.unit?.replace('°', '') || value.degrees
  if (letter !== 'c' && letter !== 'f') return value
  return { meanings: value.meanings.map((each) => ({ ...each, unit: `°${letter}` })), open: value.open }
}

function asNamed(name: string, value: Value, isClock: boolean): Value {
  if (isClock && value.dotted !== undefined) return { meanings: [{ type: 'clock', value: value.dotted, unit: null }] }
  // `23h` is a time in France, and `25:00` an hour past midnight in Japan.
  const first = value.meanings[0]
  if (isClock && first?.unit === 'h' && first.value >= 18 && first.value < 30 && !value.open)
    return { meanings: [{ type: 'clock', value: tidy(first.value % 24), unit: null }] }
  const minutes = value.meanings.length > 1 && !value.open && value.meanings.at(-1)
  const isRace =
    minutes && minutes.unit === 'min' && minutes.value < 100 && (minutes.value >= 6 || /plank|pace/.test(name))
  return isRace && namesRace(name)
    ? { meanings: [minutes, ...value.meanings.slice(0, -1).filter(({ type }) => type !== 'clock')] }
    : value
}

/** A meaning as a number on the scale; null if it has no place there. */
export function numberOn({ type, unit }: Scale, meaning: Meaning, unitIsSet = false): number | null {
  const { value } = meaning
  if (type === 'clock')
    return meaning.type === 'clock' || (isUnitless(meaning) && Number.isInteger(value) && value >= 0 && value <= 24)
      ? value % 24
      : null
  if (type === 'done') return meaning.type === 'clock' ? 1 : Number(value !== 0)
  if (type === 'pair') return meaning.type === 'pair' ? value : null
  if (type === 'score' && meaning.type === 'score' && unit?.startsWith('/')) {
    if (meaning.unit === unit) return value
    return unitIsSet ? tidy((value * Number(unit.slice(1))) / Number(meaning.unit?.slice(1))) : null
  }
  if (type === 'score' && isUnitless(meaning))
    return unit?.startsWith('/') && value > Number(unit.slice(1)) ? null : value
  return meaning.type === 'amount' || meaning.type === 'duration' ? convert(value, meaning.unit, unit) : null
}

const meant = ({ type, value, unit }: Meaning) =>
  type === 'clock' ? 'a time of day' : `${Number(value.toFixed(3))}${unit ? ` ${unit}` : ''}`

function misfit({ type, unit }: Scale, { unit: own, type: ownType }: Meaning): Doubt {
  if (type === 'score' && ownType === 'score')
    return { reason: `the other scores are out of ${unit?.slice(1)}`, flags: `--unit ${unit}` }
  if (type === 'clock') return { reason: 'the other values are times of day, such as 23:30' }
  if (type === 'pair') return { reason: 'the other values are pairs, such as 120/80' }
  if (type === 'score') return { reason: `the other values are scores${unit ? ` out of ${unit.slice(1)}` : ''}` }
  return {
    reason: `${own ?? `a ${ownType === 'clock' ? 'time of day' : ownType}`} does not convert to ${unit ?? 'the plain numbers of the other days'}`,
  }
}

function undecided({ meanings }: Value): Doubt {
  const flags = meanings.some(({ type }) => type === 'clock')
    ? '--type clock'
    : `--unit ${meanings[0]?.unit ?? meanings[1]?.unit ?? 'count'}`
  return { reason: `it may be ${meanings.slice(0, 2).map(meant).join(' or ')}`, flags }
}

/** Those with am or pm, or an hour that only a 24-hour clock has. */
const unmistakableTimes = (values: Value[]) =>
  values.flatMap(({ meanings }) =>
    meanings
      .filter(({ type, value }) => type === 'clock' && (meanings.length === 1 || value >= 13 || value < 1))
      .map(({ value }) => value),
  )

const OTHER_UNITS: Record<string, string | undefined> = {
  h: 'min',
  min: 'h',
  km: 'm',
  m: 'km',
  kg: 'g',
  l: 'ml',
  ml: 'l',
}

/** A weight in pounds among kilograms is 2.2 times the others, and a fever in Fahrenheit 2.7 times. */
const OTHER_UNIT_SHOWS_AT = 1.7

export interface Evidence {
  name: string
  scale: Scale
  settings: TrackerSettings
  values: Value[]
  /** From devices, and the goal. */
  others: Meaning[]
}

/** Reads one tracker's values in the light of all of them. `text` is the value as it was written. */
export function settlerFor({ name, scale, settings, values, others }: Evidence) {
  const { type, unit } = scale
  const unitIsSet = settings.unit !== undefined
  const isBodyWeight = !unitIsSet && familyOf(unit) === 'mass' && namesMeasurement(name)
  const onScale = (meaning: Meaning) => (isStray(meaning) ? null : numberOn(scale, meaning, unitIsSet))
  const numbers = (meanings: Meaning[]) => picked(meanings, (meaning) => numberOn(scale, meaning, unitIsSet) || null)
  const likeliest = picked(values, ({ meanings, open }) => !open && meanings[0])
  const sure = [...picked(values, ({ meanings }) => meanings.length === 1 && meanings[0]), ...others].filter(
    (each) => each.type !== 'done',
  )
  const withUnits = [...likeliest, ...others].filter((meaning) => meaning.unit !== null)
  const mixesDegrees = ['°c', '°f'].every((each) => withUnits.some((meaning) => meaning.unit === each))
  const stated = new Float64Array(numbers(withUnits).map(Math.abs)).sort()
  const usual = median(numbers(sure)) ?? median(numbers(likeliest))
  const fixedTimes = type === 'clock' ? unmistakableTimes(values) : []
  const centre = fixedTimes.length > 0 ? centreOf(fixedTimes) : undefined

  function isStray(meaning: Meaning): boolean {
    return (
      unit === null &&
      type === 'amount' &&
      meaning.unit !== null &&
      usual !== undefined &&
      factor(meaning.value, usual) > 4 * PLAUSIBLE
    )
  }

  /** Whether a number is as large as those that have a unit or, for a level such as a weight, as the usual one. */
  function isPlausible(size: number): boolean {
    const reach = isBodyWeight || mixesDegrees ? OTHER_UNIT_SHOWS_AT : unitIsSet ? 4 * PLAUSIBLE : PLAUSIBLE
    const [least = size, most = size] = [stated[0], stated.at(-1)]
    const isLongerThanADay =
      familyOf(unit) === 'time' && (convert(size, unit, 'h') ?? 0) > 24 && !(stated.length > 0 && most >= size / 2)
    if (size < least / reach || size > most * reach || isLongerThanADay) return false
    if (usual === undefined || stated.length > 0) return true
    if (namesSleep(name)) return factor(size, usual) < 4 * PLAUSIBLE && (size <= 24 || usual > 24)
    return !namesMeasurement(name) || name.includes('balance') || sure.length < 3 || factor(size, usual) < PLAUSIBLE
  }

  // Another unit is offered only if every bare number makes sense in it.
  const betterUnit = [unitIsSet ? undefined : OTHER_UNITS[unit ?? '']].find(
    (other) =>
      other &&
      sure.every(
        (each) => !isUnitless(each) || each.value === 0 || isPlausible(convert(Math.abs(each.value), other, unit) ?? 0),
      ),
  )

  function unitlessDoubt(value: number): Doubt | undefined {
    const size = Math.abs(value)
    if (size === 0 || type === 'score' || type === 'done' || isPlausible(size)) return undefined
    const reason = `it has no unit, and ${value}${unit ? ` ${unit}` : ''} is far from ${stated.length > 0 || !unit ? 'the other values' : 'what a day holds'}`
    return { reason, ...(betterUnit && { flags: `--unit ${betterUnit}` }) }
  }

  function choose(value: Value, fits: { meaning: Meaning; number: number }[]) {
    const first = fits[0]
    const isFirm =
      usual !== undefined || unitIsSet || type === 'clock' || (settings.type !== undefined && fits.length === 1)
    if (!value.open && fits.length === 1) return first
    if (isFirm && fits.every(({ number }) => number === first?.number)) return first
    if (usual === undefined) {
      if (!value.open) return first
      if (!unitIsSet) return undefined
      const bySize = fits.toSorted((a, b) => Math.abs(a.number) - Math.abs(b.number))
      return type === 'duration' ? first : bySize.at(isLarge(unit) ? 0 : -1)
    }
    const off = ({ number }: { number: number }) => factor(number, usual)
    const best = fits.reduce((a, b) => (off(b) < off(a) ? b : a))
    if (value.open) return off(best) <= 4 * PLAUSIBLE ? best : undefined
    return first && off(first) > 15 && off(best) < 3 ? best : first
  }

  return (value: Value, text = ''): { value: number; second?: number } | Doubt => {
    const fits = picked(value.meanings, (meaning) => {
      const number = onScale(meaning)
      return number !== null && { meaning, number }
    })
    if (value.word && (type === 'clock' || familyOf(unit))) return { reason: `"${value.word}" is not a known unit` }
    const likely = value.meanings[0]
    if (likely && fits.length === 0) return misfit(scale, likely)
    const chosen = choose(value, fits)
    if (!chosen) return undecided(value)
    const { meaning, number } = chosen
    if (type === 'clock') {
      const lacksHalf =
        (value.meanings.length > 1 || isUnitless(meaning)) &&
        number >= 1 &&
        number < 13 &&
        !/(?<![\d:])0\d[:h]/.test(text.replace(/^#[^:]*:/, ' '))
      const isOtherHalf = centre !== undefined && lacksHalf && Math.abs(near(centre, number + 12) - centre) < 3
      const isEvening = lacksHalf && namesBedtime(name) && (centre === undefined ? number >= 7 : isOtherHalf)
      if (isEvening) return { value: tidy((number + 12) % 24) }
      return isOtherHalf ? { reason: 'it lacks am or pm, and is half a day from the other values' } : { value: number }
    }
    if (type === 'pair' && usual !== undefined && namesPressure(name) && factor(number, usual) > PLAUSIBLE)
      return { reason: 'it is far from the other values' }
    const doubt = isUnitless(meaning) ? unitlessDoubt(number) : undefined
    return doubt ?? { value: number, ...(type === 'pair' && { second: meaning.second }) }
  }
}
