/** A value as a person types it after a tracker. It is read whole or not at all, and may have several meanings. */
import type { TrackerType } from '../../journal/settings.ts'
import { readNumeral, readSpelled, withPlainDigits } from './numerals.ts'
import { convert, familyOf, isKnownUnit, isLarge, measuresLevel, tidy, unitNamed } from './units.ts'

export interface Meaning {
  type: Exclude<TrackerType, 'dose'>
  /** For a clock time, hours since midnight. */
  value: number
  unit: string | null
  /** The 80 of 120/80. */
  second?: number
}

export interface Value {
  /** The likelier first. */
  meanings: Meaning[]
  /** Whether it takes the tracker's other values or its settings to choose. */
  open?: boolean
  /** The time of day that `23.30` is in much of Europe. */
  dotted?: number
  /** An unknown word that ends the field, and so may be the number's unit. */
  word?: string
  /** The `c` or `f` that follows the number, which is a unit if that is a temperature. */
  degrees?: string
}

type Read = Value & { length: number }

const amount = (value: number, unit: string | null): Meaning => ({
  type: familyOf(unit) === 'time' ? 'duration' : 'amount',
  value: tidy(value),
  unit,
})
const clock = (hours: number): Meaning => ({ type: 'clock', value: tidy(hours % 24), unit: null })

const UNIT =
  /^( ?)([%$€£¥℃℉]|°[cf]?|个?小时|時間|分钟?|公[里斤]|[千毫][米克升]|[米克升秒步页杯]|fl\.? ?oz|[a-zµμа-я가-힣]{1,12}(?:\/[a-z]{1,6})?)/i
/** After a space, these are more likely words of the sentence. */
const ALSO_WORDS = /^(?:in|d|days?|second|count)$/i

function unitAt(text: string): { unit: string | null; typed: string; length: number } {
  const [all = '', gap, typed = ''] = UNIT.exec(text) ?? []
  const unit = unitNamed(typed)
  const isWord =
    /^[a-zà-ÿ']/i.test(text.slice(all.length)) || (ALSO_WORDS.test(typed) && /^ [a-z]/i.test(text.slice(all.length)))
  const counts = typed !== '' && (gap === '' || (!isWord && (isKnownUnit(unit) || unit === 'k')))
  return counts ? { unit, typed, length: all.length } : { unit: null, typed: '', length: 0 }
}

const TIME = /^(\d{1,4})(?::([0-5]?\d)(?::([0-5]?\d))?|\.([0-5]\d)(?= ?[ap]\.?m))?(?: ?([ap])\.?m\b\.?)?(?!\d)/i

function timeAt(text: string) {
  const [all, hour = '', minute, second, dotted, half] = TIME.exec(text) ?? []
  if (all === undefined || (minute ?? half) === undefined) return undefined
  if (half && (Number(hour) < 1 || Number(hour) > 12)) return undefined
  const whole = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour)
  const hours = whole + Number(minute ?? dotted ?? 0) / 60 + Number(second ?? 0) / 3600
  const onTwelveHours = !half && /^(?:[1-9]|1[0-2])$/.test(hour)
  return { hours, half, second, onTwelveHours, isLoose: minute?.length === 1, length: all.length }
}

/** `23:30-07:00` and `11pm to 7am` are the time between. */
function readRange(text: string): Read | undefined {
  const start = timeAt(text)
  const link = start && /^ ?(?:[-–—→~/]|to|until) ?/i.exec(text.slice(start.length))?.[0]
  const end = start && link && timeAt(text.slice(start.length + link.length))
  if (!end || start.hours > 24 || end.hours > 24) return undefined
  // `11:30-7:00` and `9:00-5:30 pm` leave out a half of the day, and mean the shorter way round.
  const round = (start.onTwelveHours && (end.onTwelveHours || end.half)) || (start.half && end.onTwelveHours) ? 12 : 24
  const hours = (end.hours - start.hours + 24) % round
  return { meanings: [amount(hours, 'h')], length: start.length + link.length + end.length }
}

/** `7:30` may be hours and minutes, a time of day, or minutes and seconds. */
function readTime(text: string): Read | undefined {
  const time = timeAt(text)
  if (!time) return undefined
  const { hours, half, second, isLoose, length } = time
  if (half) return { meanings: [clock(hours)], length }
  const stated = unitAt(text.slice(length))
  if (stated.unit === 'h' || (!second && (stated.unit === 'min' || stated.unit === 'min/km')))
    return { meanings: [amount(hours, stated.unit)], length: length + stated.length }
  const meanings = [
    amount(hours, 'h'),
    ...(hours <= 24 ? [clock(hours)] : []),
    ...(second ? [] : [amount(hours, 'min')]),
  ]
  return { meanings, ...(isLoose && !second && { open: true }), length }
}

const RATIO = /^(\d{1,4}(?:[.,]\d{1,3})?)(?: ?\/ ?| out of | of )(\d{1,4}(?:[.,]\d{1,3})?)(?: points?\b)?/i

/** `3/5` is a score and `120/80` a pair, unless the tracker's other values say otherwise. */
function readRatio(text: string): Read | undefined {
  const [all, ...parts] = RATIO.exec(text) ?? []
  if (all === undefined) return undefined
  const [value = 0, second = 0] = parts.map((part) => Number(part.replace(',', '.')))
  const { unit, length: more } = unitAt(text.slice(all.length))
  const length = all.length + more
  if (value < second && second <= (unit ? 4 : 2)) return { meanings: [amount(value / second, unit)], length }
  const pair: Meaning = { type: 'pair', value, second, unit }
  if (unit || value > second || !Number.isInteger(second)) return { meanings: [pair], length }
  const score: Meaning = { type: 'score', value, unit: `/${second}` }
  return { meanings: second <= 30 || second % 50 === 0 || / of /.test(all) ? [score, pair] : [pair, score], length }
}

/** The smaller parts that follow a first one, as in `7 hours 30 minutes`, `1h15` and `11st 4lb`, in the first's unit. */
function smallerParts(text: string, first: string): { value: number; length: number } {
  let [value, length, last] = [0, 0, first]
  for (;;) {
    const [all, digits = ''] =
      /^(?:,? (?:and|und|et|y|e) |[,.]? )?(\d{1,3}(?:\.\d{1,3})?)/.exec(text.slice(length)) ?? []
    if (all === undefined) break
    const after = text.slice(length + all.length)
    const next = unitAt(after)
    const isUnitless =
      next.unit === null && /^[0-5]?\d$/.test(digits) && (all === digits || /^ *(?:$|[,.;)#@])/.test(after))
    // After a point, only a unit tells `7 hr. 30 min.` from a new sentence.
    const implied = isUnitless && !all.startsWith('.') ? { h: 'min', min: 's', st: 'lb', ft: 'in' }[last] : undefined
    const unit = next.unit === 'm' && familyOf(first) === 'time' ? 'min' : (next.unit ?? implied)
    if (!unit || (convert(1, unit, last) ?? 1) >= 1) break
    value += convert(Number(digits), unit, first) ?? 0
    length += all.length + next.length
    last = unit
  }
  return { value, length }
}

const AND_A_HALF = /^(?: and a half\b| et demie?\b| y medi[ao]\b|个?半)/i

/** What follows the 7 of `7 and a half hours` or `7 hours and a half`. */
function readHalf(text: string, whole: number): Read | undefined {
  const before = AND_A_HALF.exec(text)?.[0].length ?? 0
  const { unit, length } = unitAt(text.slice(before))
  const after = before ? 0 : (AND_A_HALF.exec(text.slice(length))?.[0].length ?? 0)
  if (!unit || unit === 'm' || !isKnownUnit(unit) || before + after === 0) return undefined
  return { meanings: [amount(whole + 0.5, unit)], length: before + length + after }
}

function readQuantity(text: string): Read | undefined {
  const currency = /^[$€£¥]/.exec(text)?.[0] ?? ''
  const numeral = readNumeral(text.slice(currency.length)) ?? readSpelled(text)
  if (!numeral) return undefined
  const end = currency.length + numeral.length
  const [first = 0] = numeral.values
  const half = Number.isInteger(first) ? readHalf(text.slice(end), first) : undefined
  if (half) return { ...half, length: end + half.length }
  const stated = unitAt(text.slice(end))
  let length = end + stated.length
  if (stated.unit === 'k') {
    const after = unitAt(text.slice(length))
    const thousands = amount(first * 1000, currency || after.unit)
    if (thousands.unit) return { meanings: [thousands], length: length + after.length }
    return { meanings: [thousands, amount(first, 'km')], open: true, length }
  }
  if (/^[ap]m$/.test(stated.unit ?? '') || (currency && stated.unit && stated.unit !== currency)) return undefined
  const isM = stated.typed.toLowerCase() === 'm'
  const unit = isM ? 'min' : (stated.unit ?? (currency || null))
  const parts = unit && familyOf(unit) && Number.isInteger(first) ? smallerParts(text.slice(length), unit) : undefined
  if (parts?.length) {
    length += parts.length
    const whole = amount(first + parts.value, unit)
    // `23h30` is how France writes the time.
    return { meanings: /^[0-2]?\dh\d\d$/.test(text.slice(0, length)) ? [whole, clock(whole.value)] : [whole], length }
  }
  const units = !isM ? [unit] : first < 300 ? ['min', 'm'] : ['m', 'min']
  const meanings = numeral.values.flatMap((value) => units.map((each) => amount(value, each)))
  // Of kilometres, `5.250` has decimals, and it is `5,250` that may be either.
  const isOpen = isLarge(unit) ? !numeral.open && /^\d+,/.test(text) && meanings.length > 1 : numeral.open
  const [, hour, minute] = /^([01]?\d|2[0-4])\.([0-5]\d)$/.exec(text.slice(0, length)) ?? []
  return {
    meanings,
    ...((isM || isOpen) && { open: true }),
    ...(minute && { dotted: tidy((Number(hour) % 24) + Number(minute) / 60) }),
    length,
  }
}

/** `2x400mg`, or `400mg x2`. */
function readProduct(text: string): Read | undefined {
  const before = /^(\d{1,3}(?:[.,]5)?) ?[x×*] ?(?=\d)/i.exec(text)
  const each = readQuantity(text.slice(before?.[0].length ?? 0).replace(/(?<=[a-z])[x×](?=\d)/, '*'))
  if (!each) return undefined
  const times = before ?? /^ ?[x×*] ?(\d{1,3})\b/i.exec(text.slice(each.length))
  if (!times) return each
  // In `3x80kg` nothing weighs 240 kg.
  if (measuresLevel(each.meanings[0]?.unit ?? null)) return undefined
  const meanings = each.meanings.map(({ value, unit }) => amount(value * Number(times[1]?.replace(',', '.')), unit))
  return { ...each, meanings, length: each.length + times[0].length }
}

const DONE = /^(?:yes|yep|yeah|true|done|taken|ja|oui|s[ií]|y|是|[✓✔✅☑]\ufe0f?)/i
const NOT_DONE = /^(?:not done|none|nope|no|false|missed|skipped|forgot|nein|non|n|否|[✗✘❌✖]\ufe0f?)/i

function readDone(text: string, endsAtSpace: boolean): Read | undefined {
  const [done, word] = DONE.test(text) ? [1, DONE.exec(text)?.[0]] : [0, NOT_DONE.exec(text)?.[0]]
  if (!word || !(endsAtSpace ? /^(?:$|[ ,.;!)，。])/ : /^ *(?:$|[,.;!()，。–—-])/).test(text.slice(word.length)))
    return undefined
  return { meanings: [{ type: 'done', value: done, unit: null }], length: word.length }
}

function readNamedTime(text: string): Read | undefined {
  const [word] = /^(?:midnight|noon)(?= *(?:$|[,.;)]))/i.exec(text) ?? []
  return word ? { meanings: [clock(word.length === 4 ? 12 : 0)], length: word.length } : undefined
}

/** A word is a number only before a unit: `one` may be a song, and `ten past six` a time. */
function readInWords(text: string): Read | undefined {
  const read = readSpelled(text) && readQuantity(text)
  return read?.meanings[0]?.unit ? read : undefined
}

/** Daylio names the step of a scale before it gives the number: `Moderato 3/5`. */
function readNamedScore(text: string): Read | undefined {
  const name = /^[^\d.,;:]{1,30} (?=\d\d?\/\d\d?(?: points?)? *$)/.exec(text)?.[0]
  const score = name ? readRatio(text.slice(name.length)) : undefined
  return name && score?.meanings[0]?.type === 'score' ? { ...score, length: name.length + score.length } : undefined
}

const NUMBER_WORDS =
  'hundred|thousand|tausend|tsd|mille|mil|in the (?:afternoon|evening)|million|billion|dozen|and a (?:half|quarter)|et (?:demie?|quart)|y (?:medi[ao]|cuarto)|twice|thrice|(?:\\d|two|three|four) times|[ap]\\.?m'
/** What shows that the value has not ended: it is the front of a date, a range, a sum or a longer number. */
const GOES_ON = new RegExp(
  `^(?:[\\da-z+'"^半点時]|个半| ?[万千亿]| тыс|[.,] 0\\d\\d\\b|/\\S|[-–:.,;_]-?\\d| ?(?:[-–—~+*/x×=→±@…]|[-=]?>|\\.{2,3}|or|to) ?[-.]?\\d| (?:${NUMBER_WORDS})\\b| \\d+ *$)`,
  'i',
)
/** A field's value may hold spaces, so a second number soon after belongs to it. */
const SECOND_NUMBER = /^[^\da-z.!?(。]*(?:(?:and|over|by|plus) )?\d/i

/** Where a value stands: after a tag's colon, after a field's `::`, or alone as in front matter. */
export type Place = 'tag' | 'field' | 'alone'

/** The value that a text starts with, and its length. Undefined unless all of it can be read. */
export function readValue(typed: string, place: Place): Read | undefined {
  const text = withPlainDigits(typed)
  const read = /^[-+$€£¥.]{0,2}[\d¼½¾]/.test(text)
    ? (readRange(text) ?? readTime(text) ?? readRatio(text) ?? readProduct(text))
    : (readDone(text, place === 'tag') ??
      readNamedTime(text) ??
      readInWords(text) ??
      (place === 'tag' ? undefined : readNamedScore(text)))
  if (!read) return undefined
  const rest = text
    .slice(read.length)
    .replace(/^['"](?![\w'"])/, (quote) => (/\d$/.test(text.slice(0, read.length)) ? quote : ''))
  const isTime = ({ meanings }: Value) => meanings[0]?.type === 'duration'
  const spelledPart = isTime(read) && readInWords(rest.replace(/^,?(?: and)? /, ''))
  if (spelledPart && isTime(spelledPart)) return undefined
  if (GOES_ON.test(rest) || (place !== 'tag' && SECOND_NUMBER.test(rest))) return undefined
  if (place === 'alone' && !/^(?: [^\s\d]+)? *$/.test(rest)) return undefined
  const degrees = /^ (?:degrees )?(c(?=elsius|\b)|f(?=ahrenheit|\b))/i.exec(rest)?.[1]?.toLowerCase()
  if (degrees) read.degrees = degrees
  const isUnitless = place !== 'tag' && read.meanings.every(({ type, unit }) => type === 'amount' && unit === null)
  const [all, word] = (isUnitless && /^ ([a-z\u00c0-\u1fff\u3040-\ud7af/]+)(?: \d.*|[. ]*)$/i.exec(rest)) || []
  return all ? { ...read, word, length: read.length + all.trimEnd().length } : read
}

const DATE_OR_ID =
  /^(?:\d{4}[-/.]\d\d?[-/.]\d|\d{4}-w?\d\d$|\d\d?[-/.]\d\d?[-/.]\d{4}|1\d{9}(?:\d{3})?(?!\d)|[\da-f]{8}-)/i

/** A date, a timestamp or an id, which measures nothing. */
export const isDateOrId = (text: string): boolean => DATE_OR_ID.test(text)

/** Whether a text that could not be read was surely meant as a number. */
export const startsAsNumber = (text: string): boolean =>
  readInWords(text) !== undefined ||
  /^(?:(?:about|around|roughly|almost|nearly|approx\.?|ca\.?) |[-+~≈<>$€£¥[] ?)?\.?\d/i.test(withPlainDigits(text))
