/** A number as a person types it after a tracker: `7.5h`, `7,5`, `10,000`, `7h30`, `74.1 kg`, `3/5`. */

export interface Amount {
  value: number
  unit: string | null
}

/** Units that convert into each other, by size. `m` is minutes among times and metres among lengths. */
const FAMILIES: ReadonlyMap<string, number>[] = [
  { s: 1, min: 60, m: 60, h: 3600 },
  { cm: 0.01, m: 1, km: 1000, mi: 1609.344 },
  { mg: 0.001, g: 1, kg: 1000, lb: 453.59237 },
  { ml: 1, cl: 10, l: 1000 },
].map((sizes) => new Map(Object.entries(sizes)))

const SPELLINGS = new Map(
  Object.entries({
    h: 'hr hrs hour hours 小时 時間',
    min: 'mins minute minutes 分钟',
    s: 'sec secs seconds',
    km: '公里',
    mi: 'mile miles',
    kg: 'kgs 公斤',
    lb: 'lbs',
  }).flatMap(([unit, spellings]) => spellings.split(' ').map((spelling) => [spelling, unit])),
)

const HOURS_AND_MINUTES = /^(\d\d?)(?:h ?(?=\d\d?m)|h|:(?=\d\d))([0-5]?\d)(?:mins?|m|h)?(?![\da-z]|[:.,]\d)/i
const NUMBER = /^[-+−]?(?:([1-9]\d{0,2}(?:,\d{3}){1,4}(?:\.\d{1,9})?)(?!\d)|\d{1,15}(?:[.,]\d{1,15})?|\.\d{1,9})/
const UNIT = /^( ?)(\/\d{1,3}(?!\d)|[%$€£]|°[cf]?|[a-zµ]{1,12}|小时|時間|分钟|公里|公斤)/i
/** What follows the start of a date, a version, a range or an id. */
const GOES_ON = /^(?:[\da-z]|[-–/:.,]\d)/i

/** The amount that a text starts with, and how many characters it takes. */
export function readAmount(text: string): (Amount & { length: number }) | undefined {
  const time = HOURS_AND_MINUTES.exec(text)
  if (time) return { value: Number(time[1]) + Number(time[2]) / 60, unit: 'h', length: time[0].length }
  const number = NUMBER.exec(text)
  if (!number) return undefined
  const value = Number(number[0].replace('−', '-').replaceAll(',', number[1] ? '' : '.'))
  const [suffix = '', gap, typed = ''] = UNIT.exec(text.slice(number[0].length)) ?? []
  const unit = SPELLINGS.get(typed.toLowerCase()) ?? typed.toLowerCase()
  // After a space, a word is more likely the rest of the sentence.
  const hasUnit = unit !== '' && (gap === '' || FAMILIES.some((family) => family.has(unit)))
  const length = number[0].length + (hasUnit ? suffix.length : 0)
  return GOES_ON.test(text.slice(length)) ? undefined : { value, unit: hasUnit ? unit : null, length }
}

/** The amount in another unit, or null if they do not convert. A bare number is taken to be in that unit. */
export function convert({ value, unit }: Amount, target: string | null): number | null {
  if (unit === null || target === null || unit === target) return value
  for (const family of FAMILIES) {
    const [from, to] = [family.get(unit), family.get(target)]
    if (from && to) return (value * from) / to
  }
  return null
}
