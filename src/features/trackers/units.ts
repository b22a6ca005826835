/** The units that a value may carry, however they are spelled, and which of them convert. */

const FAMILIES = {
  time: { ms: 0.001, s: 1, min: 60, h: 3600, d: 86_400, weeks: 604_800 },
  length: { mm: 0.001, cm: 0.01, in: 0.0254, ft: 0.3048, yd: 0.9144, m: 1, km: 1000, mi: 1609.344 },
  mass: { µg: 1e-6, mg: 0.001, g: 1, oz: 28.349523125, lb: 453.59237, kg: 1000, st: 6350.29318 },
  volume: { ml: 1, cl: 10, dl: 100, l: 1000 },
}

const SIZES = new Map(
  Object.entries(FAMILIES).flatMap(([family, sizes]) =>
    Object.entries(sizes).map(([unit, size]) => [unit, { family, size }] as const),
  ),
)

const SPELLINGS = new Map(
  Object.entries({
    h: 'hr hrs hour hours std stunde stunden heure heures hora horas ora ore uur timmar ч час часа часов 시간 小时 个小时 時間',
    min: 'mins minute minutes minuten minutos minuti minuter мин минут минуты 분 分钟 分',
    s: 'sec secs second seconds 秒',
    d: 'day days',
    weeks: 'week',
    months: 'month',
    years: 'year',
    km: 'kms kilometer kilometers kilometre kilometres км 公里 千米',
    m: 'meter meters metre metres 米',
    mi: 'mile miles',
    ft: 'foot feet',
    in: 'inch inches',
    yd: 'yds yard yards',
    kg: 'kgs kilo kilos kilogram kilograms кг 公斤 千克',
    g: 'gram grams 克',
    mg: 'milligram milligrams мг 毫克',
    µg: 'μg ug mcg',
    lb: 'lbs pound pounds',
    oz: 'ounce ounces',
    floz: '',
    st: 'stone',
    l: 'liter liters litre litres 升',
    ml: '毫升 milliliter milliliters millilitre millilitres',
    '°c': '℃',
    '°f': '℉',
    '%': 'percent',
    $: 'usd',
    '€': 'eur',
    '£': 'gbp',
    bpm: '',
    mmhg: '',
    steps: 'step 步',
    pages: 'page 页',
    words: 'word',
    laps: 'lap',
    reps: 'rep',
    cups: 'cup 杯',
    glasses: 'glass',
    drinks: 'drink',
    tablets: 'tablet tab tabs pill pills',
    capsules: 'capsule',
    puffs: 'puff',
    drops: 'drop',
    kcal: '',
    iu: '',
    count: '',
  }).flatMap(([unit, others]) => [unit, ...others.split(' ').filter(Boolean)].map((each) => [each, unit] as const)),
)

export const unitNamed = (typed: string): string =>
  /^fl\.? ?oz$/i.test(typed) ? 'floz' : (SPELLINGS.get(typed.toLowerCase()) ?? typed.toLowerCase())

export const isKnownUnit = (unit: string): boolean => SIZES.has(unit) || SPELLINGS.has(unit)

/** Whether a day holds only a few of them, so that `5.250` has decimals. */
export const isLarge = (unit: string | null): boolean =>
  ['h', 'km', 'mi', 'kg', 'lb', 'l', '%', '°c', '°f'].includes(unit ?? '')

export const familyOf = (unit: string | null): string | undefined => SIZES.get(unit ?? '')?.family

/** The units that `unit` converts into, itself among them. */
export const kinOf = (unit: string): string[] =>
  SIZES.has(unit) ? [...SIZES.keys()].filter((other) => familyOf(other) === familyOf(unit)) : [unit]

/** Without the noise that adding and dividing leave in the last digits. */
export const tidy = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(14)))

/** The value in another unit, or null if they do not convert. A bare number is taken to be in that unit. */
export function convert(value: number, unit: string | null, target: string | null): number | null {
  if (unit === null || target === null || unit === target) return value
  if (unit === '°f' && target === '°c') return tidy((value - 32) / 1.8)
  if (unit === '°c' && target === '°f') return tidy(value * 1.8 + 32)
  const [from, to] = [SIZES.get(unit), SIZES.get(target)]
  return from && from.family === to?.family ? tidy((value * from.size) / to.size) : null
}

const MEASURED_IN = [
  'kg',
  'lb',
  'st',
  'cm',
  'mm',
  'in',
  '%',
  '°',
  '°c',
  '°f',
  'bpm',
  'mmhg',
  'ms',
  'mg/dl',
  'mmol/l',
  'min/km',
]

/** Whether a second value in a day is a new measurement, and not more of the same. */
export const measuresLevel = (unit: string | null): boolean => MEASURED_IN.includes(unit ?? '')
