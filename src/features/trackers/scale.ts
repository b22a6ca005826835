/** What kind of thing a tracker measures, and in which unit: from its settings, else from its values and its name. */
import { picked } from '../../core/order.ts'
import type { TrackerSettings, TrackerType } from '../../journal/settings.ts'
import { namesIntake, namesRace, namesTimeOfDay } from './names.ts'
import { convert, familyOf, kinOf, unitNamed } from './units.ts'
import type { Meaning, Value } from './values.ts'

export interface Scale {
  type: TrackerType
  unit: string | null
}

export const isUnitless = ({ type, unit }: Meaning): boolean => type === 'amount' && unit === null

export const median = (values: number[]): number | undefined => new Float64Array(values).sort()[values.length >> 1]

/** How many times the larger of two amounts holds the smaller. */
export const factor = (a: number, b: number): number => Math.max(Math.abs(a / b), Math.abs(b / a)) || 1

/** A bare number further than this from the values that have a unit is probably in another. */
export const PLAUSIBLE = 5

function commonest<T>(items: T[]): T | undefined {
  const counts = new Map<T, number>()
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1)
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0]
}

const clockOf = ({ meanings }: Value) => meanings.find(({ type }) => type === 'clock')

/** `7:30`, as against `7h30`, `7:30 pm` or `136:30`. */
export const isEitherTime = (value: Value) => value.meanings.length > 1 && clockOf(value) !== undefined

/** Few things take 13 hours, and many happen after 13:00. */
export function areTimesOfDay(name: string, values: Value[]): boolean {
  const late = values.filter((value) => !value.open && (clockOf(value)?.value ?? 0) >= 13)
  const hours = values.map((value) => clockOf(value)?.value ?? 0)
  const spanMidnight = hours.some((hour) => hour >= 22) && hours.every((hour) => hour >= 20 || hour < 4)
  return namesTimeOfDay(name) || (!namesRace(name) && (spanMidnight || 3 * late.length >= values.length))
}

/** The meanings that leave no doubt about the type and the unit. */
function plainMeanings(values: Value[]): Meaning[] {
  return picked(values, (value) => {
    const first = value.meanings[0]
    const agree =
      value.meanings.every(({ unit }) => unit === first?.unit) || first?.type === 'score' || first?.type === 'pair'
    const isLong = !value.open && first?.type === 'duration' && !clockOf(value)
    return first?.type !== 'done' && (agree || isLong) && first
  })
}

function typeOf(name: string, values: Value[], plain: Meaning[]): TrackerType {
  const either = values.filter(isEitherTime)
  const stated = plain.filter((meaning) => !isUnitless(meaning))
  const voted = commonest(stated.map(({ type }) => type))
  if (voted === 'clock' || voted === 'pair') {
    const alike = stated.filter(({ type }) => type === voted).length + either.length
    return alike >= plain.length - stated.length || namesTimeOfDay(name) ? voted : 'amount'
  }
  // One `8h` does not turn a month of bedtimes into lengths.
  if (either.length > stated.length && namesTimeOfDay(name)) return 'clock'
  if (voted) return voted
  if (either.length > 0) return areTimesOfDay(name, either) ? 'clock' : 'duration'
  const numbers = values.flatMap(({ meanings }) => (meanings[0]?.type === 'done' ? [] : meanings))
  const areYesOrNo = numbers.length < values.length && numbers.every(({ value }) => value === 0 || value === 1)
  return numbers.length === 0 || areYesOrNo ? 'done' : 'amount'
}

const sizeOf = (meanings: Meaning[], unit: string | null) =>
  median(meanings.flatMap((each) => convert(each.value, each.unit, unit) || []))

function unitOf(type: TrackerType, values: Value[], plain: Meaning[], measured: Meaning[]): string | null {
  if (type === 'clock' || type === 'done') return null
  const ofType = (each: Meaning) => each.unit !== null && each.type === (type === 'dose' ? 'amount' : type)
  const [stated, unitless] = [plain.filter(ofType), plain.filter(isUnitless)]
  const usual = sizeOf(unitless, null)
  const typed = commonest(stated.map(({ unit }) => unit))
  if (typed) {
    // One `5km` among a year of step counts is the odd one out.
    const isStray =
      type !== 'score' &&
      usual &&
      unitless.length > 3 * stated.length &&
      factor(usual, sizeOf(stated, typed) ?? usual) > 4 * PLAUSIBLE
    return isStray ? null : typed
  }
  const timed = values.filter(isEitherTime).flatMap(({ meanings }) => meanings[0] ?? [])
  if (type === 'duration' && timed[0]) return timed[0].unit
  const device = commonest(measured.filter(ofType).map(({ unit }) => unit))
  if (!device) return type === 'duration' ? (unitless.length === 0 && values.length > 0 ? 'min' : 'h') : null
  // Someone who types 7 while their watch says 420 minutes is counting hours.
  const misfit = (unit: string) => (usual ? factor(usual, sizeOf(measured, unit) ?? usual) : 1)
  const everyday = kinOf(device).filter((unit) => ['h', 'min', 'kg', 'lb', 'km', 'mi', 'm', 'l', 'ml'].includes(unit))
  return [device, ...everyday].sort((a, b) => misfit(a) - misfit(b))[0] ?? device
}

const DOSE_UNITS = ['mg', 'µg', 'iu', 'u', 'tablets', 'capsules', 'puffs', 'drops']

/** `values` were typed, and `measured` came from devices. */
export function scaleOf(name: string, values: Value[], measured: Meaning[], settings: TrackerSettings): Scale {
  const plain = plainMeanings(values)
  const set = settings.unit === undefined ? undefined : unitNamed(settings.unit.trim())
  const seen = typeOf(name, values, [...plain, ...measured.filter(({ type }) => type !== 'done')])
  const implied = set?.startsWith('/')
    ? 'score'
    : familyOf(set ?? null) === 'time'
      ? 'duration'
      : seen === 'pair'
        ? seen
        : 'amount'
  const ofDevices = seen === 'done' && measured.some(({ type }) => type !== 'done') ? 'amount' : seen
  const type = settings.type ?? (set ? implied : ofDevices)
  const unit = type === 'clock' ? null : (set ?? unitOf(type, values, plain, measured))
  const isDose = !settings.type && type === 'amount' && DOSE_UNITS.includes(unit ?? '') && !namesIntake(name)
  return { type: isDose ? 'dose' : !settings.type && type === 'duration' && !unit ? 'amount' : type, unit }
}
